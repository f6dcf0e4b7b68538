#pragma once

#include <span>

#include "opref/reference/function_ref.h"
#include "opref/reference/scatter.h"

/// @file
/// The arithmetic of scatters.

namespace opref::reference {

/// Lists the row of the data that each row of the updates goes to, from row `first` on.
using RowTargets = FunctionRef<void(int64_t first, std::span<int64_t> targets)>;

/// Some adjacent elements of the data, and all the rows of the updates that land in them.
struct Share {
  int64_t first_element;
  int64_t elements;
  int64_t first_row;
  int64_t rows;
};

/// Combines a share's updates, in rows of `length`, into `out`, which holds a copy of `data` there.
/// The combination is neither `none` nor `sub`.
void reduce_updates(const Tensor& data, const Tensor& updates, int64_t length, RowTargets targets,
                    const Share& share, Combination combination, Tensor& out);

/// The terms that turn a difference into a sum. Integers wrap.
Tensor negated(const Tensor& updates);

}  // namespace opref::reference
