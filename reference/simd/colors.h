#pragma once

#include <cstdint>

#include "simd/levels.h"

/// @file
/// Conversions between RGB and YUV with one U and V for each 2x2 pixels.

namespace opref::simd {

/// Each function converts two adjacent rows of `width` pixels, which is even.
template <class T>
struct ColorRows {
  /// A row's U values lie `chroma_step` apart, which is 1 or 2, and so do its V values.
  void (*to_rgb)(const T* y, const T* u, const T* v, int64_t chroma_step, int64_t width,
                 bool blue_first, T* pixels);
  void (*to_nv12)(const T* pixels, int64_t width, bool blue_first, T* y, T* uv);
};

struct ColorLoops {
  ColorRows<uint8_t> u8;
  ColorRows<float> f32;
  ColorRows<double> f64;
};

OPREF_DECLARE_LOOPS(ColorLoops, color_loops)

}  // namespace opref::simd
