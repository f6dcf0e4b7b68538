#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Inverts the square matrices in the last two axes, by LU factorisation with partial pivoting in
/// double. A matrix with a zero pivot, an infinity or a NaN gives all NaN.
void inverse(const Tensor& data, bool transposes, Tensor& out);

/// For each column of each matrix, the greatest magnitude that it holds before or after that
/// elimination, in f64. The elimination's rounding errors scale with it.
Tensor elimination_scales(const Tensor& data);

}  // namespace opref::reference
