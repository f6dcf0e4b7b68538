#pragma once

#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

namespace opref::reference {

/// Correlates zero-padded `data` `[N, C, spatial...]` with `filters` into `out` `[N, M, ...]`.
/// Both channel axes split into `groups` equal runs; `filters` holds `[M, C / groups, taps...]`
/// under any shape.
void convolution(const Tensor& data, const Tensor& filters, int64_t groups, const Window& window,
                 Tensor& out);

/// The same in one group, on signs: an element of `data` or `filters`, or `padding`, counts as 1 if
/// it is positive and otherwise as -1.
void binary_convolution(const Tensor& data, const Tensor& filters, const Window& window,
                        double padding, Tensor& out);

/// The transpose of `convolution`: `window` slides over `out`, and each element of `data` adds its
/// multiple of the filters there. `filters` holds `[C, M / groups, taps...]` under any shape.
void transposed_convolution(const Tensor& data, const Tensor& filters, int64_t groups,
                            const Window& window, Tensor& out);

}  // namespace opref::reference
