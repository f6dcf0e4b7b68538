#pragma once

#include <cstdint>
#include <span>

#include "opref/reference/tensor.h"

/// @file
/// Conversions between pixels `[N, H, W, 3]` and YUV images with one U and V for each 2x2 pixels.
/// A YUV image is one tensor, or one for each plane. All tensors have one type, u8 or a float.
/// Floats are computed in double and rounded once; u8 is rounded exactly, ties to even.

namespace opref::reference {

/// The order of a pixel's channels. @see NV12toRGB_8.md
enum class ChannelOrder : uint8_t { rgb, bgr };

/// How U and V follow the Y plane.
enum class YuvFormat : uint8_t {
  nv12,  ///< In one plane, in turns.
  i420,  ///< In a plane each.
};

/// Each pixel takes the U and V of its 2x2 block.
void yuv_to_pixels(std::span<const Tensor> planes, YuvFormat format, ChannelOrder order,
                   Tensor& pixels);

/// Each 2x2 block gets the means of its pixels' U and V.
void pixels_to_nv12(const Tensor& pixels, ChannelOrder order, std::span<Tensor> planes);

}  // namespace opref::reference
