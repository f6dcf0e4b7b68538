#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Row `s` of `out` is the maximum of the rows of `data` whose id is `s`, or else `fill`. NaN wins,
/// and -0 is below +0. Rows whose id lies beyond `out` are dropped. Throws `Error` for an id that
/// is negative or below the one before.
void segment_max(const Tensor& data, const Tensor& ids, double fill, Tensor& out);

}  // namespace opref::reference
