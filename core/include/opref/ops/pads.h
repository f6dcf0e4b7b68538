#pragma once

#include "opref/ops/definition.h"
#include "opref/reference/padding.h"

namespace opref {

namespace reference {

/// The names of the modes. @see Pad_12.md
constexpr auto names(PadMode /*mode*/) {
  return name_table("constant", "edge", "reflect", "symmetric");
}

}  // namespace reference

/// What the versions of Pad share.
struct Padding {
  static constexpr Accuracy accuracy = Accuracy::movement;

  reference::PadMode pad_mode;

  void attributes(auto& visit) { visit("pad_mode", pad_mode, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// How ExtractImagePatches pads. @see ExtractImagePatches_3.md
enum class PatchPadding : uint8_t { same_upper, same_lower, valid };
constexpr auto names(PatchPadding /*mode*/) {
  return name_table("same_upper|auto", "same_lower", "valid");
}

namespace v1 {

/// Extends a tensor at the ends of its axes. @see Pad_1.md
struct Pad : Padding {
  static constexpr Signature signature{
      "Pad-1",
      "(data: T, pads_begin: index, pads_end: index, pad_value?: T) -> (output: T), T: any"};
};

}  // namespace v1

namespace v3 {

/// Stacks the windows of an image along its channels. @see ExtractImagePatches_3.md
struct ExtractImagePatches {
  static constexpr Signature signature{"ExtractImagePatches-3", "(data: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  Integers sizes;
  Integers strides;
  Integers rates;
  PatchPadding auto_pad;

  void attributes(auto& visit) {
    visit("sizes", sizes, required);
    visit("strides", strides, required);
    visit("rates", rates, required);
    visit("auto_pad", auto_pad, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v3

namespace v12 {

/// Extends or crops a tensor at the ends of its axes. @see Pad_12.md
struct Pad : Padding {
  static constexpr Signature signature{
      "Pad-12",
      "(data: T, pads_begin: index, pads_end: index, pad_value?: T) -> (output: T), T: any"};
};

}  // namespace v12

}  // namespace opref
