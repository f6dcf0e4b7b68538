#pragma once

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Which elements of its line a running sum takes.
struct Accumulation {
  bool exclusive = false;  ///< Whether it leaves out the element at its own position.
  bool reverse = false;    ///< Whether it starts from the end of the line.
};

/// Running sums along `axis`, each correctly rounded; in f64, made in double. Integers wrap.
void cumulative_sum(const Tensor& data, size_t axis, Accumulation accumulation, Tensor& out);

}  // namespace opref::reference
