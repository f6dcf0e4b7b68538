#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise arithmetic. Operands broadcast to the shape of `out` as in NumPy. Integers wrap.

namespace opref::reference {

/// a + b.
void add(const Tensor& a, const Tensor& b, Tensor& out);

/// a - b.
void subtract(const Tensor& a, const Tensor& b, Tensor& out);

/// a * b.
void multiply(const Tensor& a, const Tensor& b, Tensor& out);

/// a / b. An integer quotient is rounded down if `floors`, and else toward zero. Throws `Error` for
/// an integer division by zero.
void divide(const Tensor& a, const Tensor& b, bool floors, Tensor& out);

/// What is left of a by a division that truncates, and by one that rounds down. Each throws `Error`
/// for an integer division by zero.
/// @{
void mod(const Tensor& a, const Tensor& b, Tensor& out);
void floor_mod(const Tensor& a, const Tensor& b, Tensor& out);
/// @}

/// -x.
void negative(const Tensor& x, Tensor& out);

/// The greater and the lesser, as in IEEE 754-2019: NaN wins, and -0 is below +0.
/// @{
void maximum(const Tensor& a, const Tensor& b, Tensor& out);
void minimum(const Tensor& a, const Tensor& b, Tensor& out);
/// @}

/// (a - b)^2, rounded once in f32 and below.
void squared_difference(const Tensor& a, const Tensor& b, Tensor& out);

}  // namespace opref::reference
