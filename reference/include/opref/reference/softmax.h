#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// exp(x) over its sum along `axis`, computed in double and rounded once.
void softmax(const Tensor& x, size_t axis, Tensor& out);

/// The logarithm of that, likewise.
void log_softmax(const Tensor& x, size_t axis, Tensor& out);

}  // namespace opref::reference
