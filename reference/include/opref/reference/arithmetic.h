#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise arithmetic. Operands broadcast to the shape of `out` as in NumPy. Integers wrap.

namespace opref::reference {

/// a + b.
void add(const Tensor& a, const Tensor& b, Tensor& out);

}  // namespace opref::reference
