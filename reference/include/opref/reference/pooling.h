#pragma once

#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

/// @file
/// Pools over `data` `[N, C, spatial...]`. The shape of `out` says how many windows there are; they
/// may reach beyond the padding.

namespace opref::reference {

/// The greatest element in each window; -inf or the least integer if it holds none.
void max_pool(const Tensor& data, const Window& window, Tensor& out);

/// Also gives where the first such element lies, as a flat index over the axes from `index_axis`
/// on. A window without elements points to the start of its channel.
void max_pool(const Tensor& data, const Window& window, size_t index_axis, Tensor& out,
              Tensor& indices);

/// Each window's sum over the number of its taps on the data or, unless `exclude_pad`, on the
/// padded data. Correctly rounded; integers truncate.
void avg_pool(const Tensor& data, const Window& window, bool exclude_pad, Tensor& out);

}  // namespace opref::reference
