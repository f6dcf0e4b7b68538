#pragma once

#include "opref/reference/tensor.h"

/// @file
/// The circular and hyperbolic functions and their inverses. Angles are in radians, and `out` has
/// the shape of `x`. An integer result is the type's nearest value, or 0 outside the domain.

namespace opref::reference {

/// The sine.
void sin(const Tensor& x, Tensor& out);

/// The cosine.
void cos(const Tensor& x, Tensor& out);

/// The tangent.
void tan(const Tensor& x, Tensor& out);

/// The inverse sine.
void asin(const Tensor& x, Tensor& out);

/// The inverse cosine.
void acos(const Tensor& x, Tensor& out);

/// The inverse tangent.
void atan(const Tensor& x, Tensor& out);

/// The hyperbolic sine.
void sinh(const Tensor& x, Tensor& out);

/// The hyperbolic cosine.
void cosh(const Tensor& x, Tensor& out);

/// The inverse hyperbolic sine.
void asinh(const Tensor& x, Tensor& out);

/// The inverse hyperbolic cosine.
void acosh(const Tensor& x, Tensor& out);

/// The inverse hyperbolic tangent. Every integer but zero saturates.
void atanh(const Tensor& x, Tensor& out);

}  // namespace opref::reference
