#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise activations. `out` has the shape of `x`.

namespace opref::reference {

/// max(x, 0).
void relu(const Tensor& x, Tensor& out);

/// min(max(x, low), high). For integers, `low` is rounded up and `high` down first.
void clamp(const Tensor& x, double low, double high, Tensor& out);

}  // namespace opref::reference
