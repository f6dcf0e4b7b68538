#pragma once

#include "opref/reference/reduction.h"
#include "src/fold.h"

namespace opref::reference {

/// Writes the results of these terms to `out`, from flat index `first` on; see totals.h.
using Finisher = FunctionRef<void(const Terms& terms, Tensor& out, int64_t first)>;

/// Calls `finish` on blocks of results that cover `out`, from several threads. A result's terms are
/// the elements of `data` that differ only along `axes`, in row-major order.
void reduce(const Tensor& data, AxisSet axes, Finisher finish, Tensor& out);

}  // namespace opref::reference
