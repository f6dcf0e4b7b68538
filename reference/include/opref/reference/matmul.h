#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Multiplies the matrices in the last two axes; the axes before them broadcast. A vector is one
/// row of `a` or one column of `b`, and is never transposed. Only the size of `out` matters.
void matmul(const Tensor& a, const Tensor& b, bool transpose_a, bool transpose_b, Tensor& out);

}  // namespace opref::reference
