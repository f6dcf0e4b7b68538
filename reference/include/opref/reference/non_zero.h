#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// How many elements differ from zero; NaN does.
int64_t count_non_zero(const Tensor& x);

/// Writes the coordinates of those elements in row-major order, one column each, to `out`
/// `[rank of x, count]`.
void non_zero(const Tensor& x, Tensor& out);

}  // namespace opref::reference
