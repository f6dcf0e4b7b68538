#pragma once

#include <bitset>

#include "opref/reference/tensor.h"

/// @file
/// Reductions over any set of axes. `out` has one element for each position on the other axes,
/// under any shape.

namespace opref::reference {

/// Axes by their position, outermost first.
using AxisSet = std::bitset<max_rank>;

/// The elements of `data` that reduce to one.
int64_t reduced_count(const Tensor& data, AxisSet axes);

/// Correctly rounded; integers wrap.
void reduce_sum(const Tensor& data, AxisSet axes, Tensor& out);

/// Correctly rounded; integers truncate.
void reduce_mean(const Tensor& data, AxisSet axes, Tensor& out);

/// Computed in double with an unbounded exponent, and rounded once; integers wrap.
void reduce_prod(const Tensor& data, AxisSet axes, Tensor& out);

/// The sum of the absolute values, correctly rounded; integers wrap.
void reduce_l1(const Tensor& data, AxisSet axes, Tensor& out);

/// The root of the sum of the squares, correctly rounded; integers truncate, then wrap.
void reduce_l2(const Tensor& data, AxisSet axes, Tensor& out);

/// NaN wins, and -0 is below +0. On booleans these are "any" and "all".
/// @{
void reduce_max(const Tensor& data, AxisSet axes, Tensor& out);
void reduce_min(const Tensor& data, AxisSet axes, Tensor& out);
/// @}

}  // namespace opref::reference
