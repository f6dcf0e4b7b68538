#pragma once

#include <span>
#include <vector>

#include "opref/reference/gather.h"

/// @file
/// From indices to places in a tensor, for gathers and scatters alike. A negative index counts from
/// the end, and one outside its axis is an `Error` that names it.

namespace opref::reference {

/// Where each index points along an axis of `extent` slices that lie `stride` apart.
std::vector<int64_t> slice_starts(const Tensor& indices, int64_t extent, int64_t stride,
                                  OutOfRange out_of_range);

/// The flat index in `data` that each index from `first` on names: its own position, but for
/// `axis`.
void element_places(const Tensor& data, const Tensor& indices, size_t axis, int64_t first,
                    std::span<int64_t> places);

/// The number of the slice of `data` that each tuple from `first` on names, times `stride`. Tuples
/// lie along the last axis of `indices`, and index the axes after the first `batch_dims`.
void tuple_places(const Tensor& data, const Tensor& indices, size_t batch_dims, int64_t stride,
                  int64_t first, std::span<int64_t> places);

}  // namespace opref::reference
