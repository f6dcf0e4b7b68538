#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// How a sample is made from the pixels around it. @see GridSample_9.md
enum class GridFilter : uint8_t { bilinear, bicubic, nearest };

/// What lies beyond the edges of an image. @see GridSample_9.md
enum class GridPadding : uint8_t { zeros, border, reflection };

/// How a grid samples an image.
struct GridSampling {
  bool align_corners;   ///< Whether -1 and 1 are the centres of the end pixels, or their far edges.
  GridFilter filter;    ///< How a sample is made.
  GridPadding padding;  ///< What lies beyond the edges.

  /// The pixel that a whole coordinate reads along an axis of `extent`, or -1 for a zero.
  int64_t pixel(int64_t coordinate, int64_t extent) const;
};

/// Samples `data` `[N, C, H, W]` at the (x, y) pairs of `grid` `[N, rows, columns, 2]`. Rounds as
/// `interpolate` does.
void grid_sample(const Tensor& data, const Tensor& grid, const GridSampling& how, Tensor& out);

}  // namespace opref::reference
