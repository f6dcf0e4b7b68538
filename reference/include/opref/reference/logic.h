#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise comparisons and logic. Operands broadcast to the shape of `out` as in NumPy.

namespace opref::reference {

/// Exact comparisons. As in IEEE 754, -0 equals +0, and only `not_equal` holds of a NaN.
/// @{
void equal(const Tensor& a, const Tensor& b, Tensor& out);
void not_equal(const Tensor& a, const Tensor& b, Tensor& out);
void less(const Tensor& a, const Tensor& b, Tensor& out);
void less_equal(const Tensor& a, const Tensor& b, Tensor& out);
void greater(const Tensor& a, const Tensor& b, Tensor& out);
void greater_equal(const Tensor& a, const Tensor& b, Tensor& out);
/// @}

/// a & b, on integers and booleans.
void bitwise_and(const Tensor& a, const Tensor& b, Tensor& out);

/// `then_value` where the boolean `condition` holds, and `else_value` elsewhere. It takes every
/// type and keeps every bit.
void select(const Tensor& condition, const Tensor& then_value, const Tensor& else_value,
            Tensor& out);

}  // namespace opref::reference
