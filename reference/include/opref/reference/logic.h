#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise comparisons and logic. Operands broadcast to the shape of `out` as in NumPy.

namespace opref::reference {

/// Exact comparisons. As in IEEE 754, -0 equals +0, and only `not_equal` holds of a NaN. The
/// first two also compare strings, byte by byte.
/// @{
void equal(const Tensor& a, const Tensor& b, Tensor& out);
void not_equal(const Tensor& a, const Tensor& b, Tensor& out);
void less(const Tensor& a, const Tensor& b, Tensor& out);
void less_equal(const Tensor& a, const Tensor& b, Tensor& out);
void greater(const Tensor& a, const Tensor& b, Tensor& out);
void greater_equal(const Tensor& a, const Tensor& b, Tensor& out);
/// @}

/// Tests of floats.
/// @{
void is_nan(const Tensor& x, Tensor& out);
void is_finite(const Tensor& x, Tensor& out);
/// @}

/// Whether a float is an infinity of one of the chosen signs.
void is_infinite(const Tensor& x, bool negative, bool positive, Tensor& out);

/// &, |, ^ and ~ on integers, and on booleans as single bits.
/// @{
void bitwise_and(const Tensor& a, const Tensor& b, Tensor& out);
void bitwise_or(const Tensor& a, const Tensor& b, Tensor& out);
void bitwise_xor(const Tensor& a, const Tensor& b, Tensor& out);
void bitwise_not(const Tensor& x, Tensor& out);
/// @}

/// a * 2^count, and a / 2^count rounded down. A negative count moves all bits out, as a large one
/// does.
/// @{
void left_shift(const Tensor& a, const Tensor& count, Tensor& out);
void right_shift(const Tensor& a, const Tensor& count, Tensor& out);
/// @}

/// `then_value` where the boolean `condition` holds, and `else_value` elsewhere. It takes every
/// type and keeps every bit.
void select(const Tensor& condition, const Tensor& then_value, const Tensor& else_value,
            Tensor& out);

}  // namespace opref::reference
