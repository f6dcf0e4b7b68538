#pragma once

#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

namespace opref::reference {

/// The most taps that land on one of the `extent` positions along an axis; at least 1.
int64_t overlap(const WindowAxis& axis, int64_t extent);

/// Adds the windows in `data` `[..., channels * taps, windows]` into the images `out`
/// `[..., channels, height, width]`, which start as +0. Correctly rounded; integers wrap.
void col2im(const Tensor& data, const Window& window, Tensor& out);

}  // namespace opref::reference
