#pragma once

#include <optional>
#include <string_view>

#include "opref/ops/definition.h"
#include "opref/reference/reduction.h"

/// @file
/// Lists of axes whose order does not matter. An axis may be named more than once.

namespace opref {

using reference::AxisSet;

/// The axes that a tensor names, which are known to be in range.
AxisSet axis_set(const Tensor& axes, size_t rank);

/// The axes of `shape` that an operand names, if they and the rank are known. Requires that it is
/// a scalar or a list, and that the axes exist.
std::optional<AxisSet> checked_axis_set(const Operand& axes, const PartialShape& shape,
                                        std::string_view constraint);

}  // namespace opref
