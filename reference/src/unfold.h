#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "opref/reference/function_ref.h"
#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

/// @file
/// Sliding windows as contiguous runs, for convolutions and pools of any rank.
///
/// The output is cut into *bands* of rows of the first spatial axis, or parts of a very long
/// row. For a band, the input is copied once for each tap of the other axes, with the padding
/// filled in. Taps of the first axis share those copies. What one tap reads for all of the band's
/// positions is then one run.

namespace opref::reference {

/// A band of some groups of channels of one image.
struct Band {
  int64_t image;
  int64_t first_group;
  int64_t groups;
  int64_t first_position;  ///< In the flattened spatial axes of the output.
  int64_t positions;

  /// For group `first_group + g`, term `k` at position `first_position + p` is element
  /// `offset + g * group_stride + term_offsets[k] + p` of `values`. Terms run over the group's
  /// channels and, within each, over the taps in row-major order.
  const Tensor* values;
  int64_t offset;
  int64_t group_stride;
  std::span<const int64_t> term_offsets;
};

/// Calls `visit` on bands that cover the output, from several threads. `data` is
/// `[images, channels, spatial...]` and `positions` the output's spatial shape. Whatever lies
/// outside `data` reads as `padding`. `cost` is a guess at the nanoseconds for one term at one
/// position.
void for_each_band(const Tensor& data, int64_t groups, const Window& window, const Shape& positions,
                   double padding, double cost, FunctionRef<void(const Band&)> visit);

}  // namespace opref::reference
