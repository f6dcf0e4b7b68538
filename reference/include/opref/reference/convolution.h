#pragma once

#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

namespace opref::reference {

/// Correlates zero-padded `data` `[N, C, spatial...]` with `filters` into `out` `[N, M, ...]`.
/// Both channel axes split into `groups` equal runs; `filters` holds `[M, C / groups, taps...]`
/// under any shape.
void convolution(const Tensor& data, const Tensor& filters, int64_t groups, const Window& window,
                 Tensor& out);

}  // namespace opref::reference
