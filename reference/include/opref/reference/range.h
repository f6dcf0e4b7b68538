#pragma once

#include <cstdint>
#include <limits>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Holds a value of any numeric element type exactly.
using Scalar = long double;
static_assert(std::numeric_limits<Scalar>::digits >= 64);

/// The first element of a numeric tensor.
Scalar scalar_of(const Tensor& x);

/// max(ceil((stop - start) / step), 0): exactly for whole numbers, and else in double, as in
/// OpenVINO. It saturates. Nothing may be NaN, `step` is finite and not zero, and `start` and
/// `stop` are not the same infinity.
int64_t range_length(Scalar start, Scalar stop, Scalar step);

/// Sets element i to start + i * step. A float is correctly rounded, in f64 too. For an integer
/// type both numbers are first rounded toward zero, and the result wraps.
void range(Scalar start, Scalar step, Tensor& out);

}  // namespace opref::reference
