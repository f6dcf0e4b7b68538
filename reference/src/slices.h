#pragma once

#include <span>

#include "opref/reference/function_ref.h"
#include "opref/reference/tensor.h"
#include "simd/loops.h"
#include "simd/slices.h"

namespace opref::reference {

/// Calls `transform` on all slices of `x` over `axes`, a few at a time, and rounds what it leaves
/// in them into the same places of `out`. A slice's elements come in row-major order, whatever
/// order and repeats `axes` has. `cost` is a guess at the nanoseconds for one element.
void transform_slices(const Tensor& x, std::span<const size_t> axes, double cost, Tensor& out,
                      FunctionRef<void(simd::Slices)> transform);

}  // namespace opref::reference
