#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise functions whose values are whole numbers of the argument's type. NaN stays NaN.

namespace opref::reference {

/// Round down, up, and to the nearest with ties to even or away from zero. A zero has the sign of
/// `x`.
/// @{
void floor(const Tensor& x, Tensor& out);
void ceiling(const Tensor& x, Tensor& out);
void round_to_even(const Tensor& x, Tensor& out);
void round_away(const Tensor& x, Tensor& out);
/// @}

/// -1, +0 or 1.
void sign(const Tensor& x, Tensor& out);

}  // namespace opref::reference
