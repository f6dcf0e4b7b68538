#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Changes each element to the type of `out`, with at most one rounding.
void convert(const Tensor& x, Tensor& out);

/// `x` as that type: `x` itself if it has it already.
Tensor converted(const Tensor& x, ElementType type);

}  // namespace opref::reference
