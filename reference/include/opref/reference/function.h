#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise mathematical functions. Operands broadcast to the shape of `out` as in NumPy.

namespace opref::reference {

/// |x|. The lowest value of a signed type wraps to itself.
void abs(const Tensor& x, Tensor& out);

/// The square root. For integers it is rounded to nearest, and 0 below zero.
void sqrt(const Tensor& x, Tensor& out);

/// e^x.
void exp(const Tensor& x, Tensor& out);

/// The natural logarithm. For integers it is rounded down, and 0 below one.
void log(const Tensor& x, Tensor& out);

/// The hyperbolic tangent. For integers it is rounded to nearest.
void tanh(const Tensor& x, Tensor& out);

/// The error function. For integers it is rounded to nearest.
void erf(const Tensor& x, Tensor& out);

/// The inverse of the error function.
void erfinv(const Tensor& x, Tensor& out);

/// IEEE 754's pow. Integer powers wrap; under a negative exponent, all bases but 1 and -1 give 0.
void power(const Tensor& base, const Tensor& exponent, Tensor& out);

}  // namespace opref::reference
