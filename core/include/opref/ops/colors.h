#pragma once

#include "opref/ops/definition.h"
#include "opref/reference/colors.h"

namespace opref {

/// What the conversions from YUV share.
template <reference::YuvFormat format, reference::ChannelOrder order>
struct FromYuv {
  /// The ports for the format.
  static constexpr std::string_view ports =
      format == reference::YuvFormat::nv12 ? "(image: T, uv?: T) -> (output: T), T: float|u8"
                                           : "(image: T, u?: T, v?: T) -> (output: T), T: float|u8";
  static constexpr Accuracy accuracy = Accuracy::composite;

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// What the conversions to NV12 share.
template <reference::ChannelOrder order>
struct ToNv12 {
  /// The ports of each.
  static constexpr std::string_view ports = "(image: T) -> (output: T, uv?: T), T: float|u8";
  static constexpr Accuracy accuracy = Accuracy::composite;

  bool single_plane = true;

  void attributes(auto& visit) { visit("single_plane", single_plane); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

namespace v8 {

/// Converts NV12 images to RGB. @see NV12toRGB_8.md
struct NV12toRGB : FromYuv<reference::YuvFormat::nv12, reference::ChannelOrder::rgb> {
  static constexpr Signature signature{"NV12toRGB-8", ports};
};

/// Converts NV12 images to BGR. @see NV12toBGR_8.md
struct NV12toBGR : FromYuv<reference::YuvFormat::nv12, reference::ChannelOrder::bgr> {
  static constexpr Signature signature{"NV12toBGR-8", ports};
};

/// Converts I420 images to RGB. @see I420toRGB_8.md
struct I420toRGB : FromYuv<reference::YuvFormat::i420, reference::ChannelOrder::rgb> {
  static constexpr Signature signature{"I420toRGB-8", ports};
};

/// Converts I420 images to BGR. @see I420toBGR_8.md
struct I420toBGR : FromYuv<reference::YuvFormat::i420, reference::ChannelOrder::bgr> {
  static constexpr Signature signature{"I420toBGR-8", ports};
};

}  // namespace v8

namespace v17 {

/// Converts RGB images to NV12. @see RGBtoNV12_17.md
struct RGBtoNV12 : ToNv12<reference::ChannelOrder::rgb> {
  static constexpr Signature signature{"RGBtoNV12-17", ports};
};

/// Converts BGR images to NV12. @see BGRtoNV12_17.md
struct BGRtoNV12 : ToNv12<reference::ChannelOrder::bgr> {
  static constexpr Signature signature{"BGRtoNV12-17", ports};
};

}  // namespace v17

}  // namespace opref
