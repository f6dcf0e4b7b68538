#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

/// @file
/// Kernels that order elements. They compare exact values: -0 equals +0, and NaN equals NaN and is
/// above all numbers.

namespace opref::reference {

/// Which elements `top_k` picks, and how it lists them.
struct Ranking {
  bool greatest = true;   ///< Whether the greatest are the best, or the least.
  bool by_index = false;  ///< Whether they are listed by their index, or best first.
};

/// The best elements along `axis`, as many as the outputs hold. The lower index wins a tie.
void top_k(const Tensor& data, size_t axis, Ranking ranking, Tensor& values, Tensor& indices);

/// The groups of equal slices of a tensor, as i64 vectors.
struct Groups {
  Tensor firsts;      ///< Each group's first slice.
  Tensor membership;  ///< Each slice's group.
  Tensor counts;      ///< Each group's number of slices.
};

/// Groups the slices across `axis`. The groups come in ascending, lexicographic order if `sorted`,
/// and otherwise in that of their first slices. It takes strings too.
Groups group_slices(const Tensor& data, size_t axis, bool sorted);

/// For each value, the number of boundaries below it, and also those equal to it if `counts_equal`.
/// Each row of `boundaries` serves an equal share of the values. The two may differ in type.
void count_below(const Tensor& boundaries, const Tensor& values, bool counts_equal, Tensor& out);

/// All elements of a numeric tensor, exactly.
std::vector<long double> exact_values(const Tensor& tensor);

}  // namespace opref::reference
