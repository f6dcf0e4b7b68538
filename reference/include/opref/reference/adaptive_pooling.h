#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Pools over `data` `[N, C, spatial...]` whose windows follow from the shape of `out`. Along an
/// axis of n elements and m windows, window i runs from floor(i n / m) up to ceil((i + 1) n / m).

namespace opref::reference {

/// Each window's mean, correctly rounded.
void adaptive_avg_pool(const Tensor& data, Tensor& out);

/// Each window's greatest element, and where in its channel the first such element lies. A window
/// without elements gives -inf and 0.
void adaptive_max_pool(const Tensor& data, Tensor& out, Tensor& indices);

}  // namespace opref::reference
