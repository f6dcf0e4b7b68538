#pragma once

#include "opref/reference/function_ref.h"
#include "opref/reference/tensor.h"

namespace opref::reference {

/// Calls `transform(values, count)` on each slice of `x` along axes `first` up to `last`, as
/// contiguous doubles, and rounds what it leaves there into the same places of `out`. `cost` is a
/// guess at the nanoseconds for one element.
void transform_slices(const Tensor& x, size_t first, size_t last, double cost, Tensor& out,
                      FunctionRef<void(double*, int64_t)> transform);

}  // namespace opref::reference
