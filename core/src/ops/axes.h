#pragma once

#include <optional>
#include <string_view>

#include "opref/ops/definition.h"
#include "opref/reference/codec.h"

/// @file
/// Axis numbers, which count from the end when negative, and operands that list axes or sizes.

namespace opref {

/// The position of an axis that is known to be in range.
inline size_t axis_index(int64_t axis, size_t rank) {
  return axis < 0 ? axis + static_cast<int64_t>(rank) : axis;
}

/// The same for the axis that a one-element tensor holds.
inline size_t axis_index(const Tensor& axis, size_t rank) {
  return axis_index(element<int64_t>(axis, 0), rank);
}

/// The position of an axis of `shape`, if the rank is known. Requires that the axis exists.
std::optional<size_t> checked_axis(int64_t axis, const PartialShape& shape,
                                   std::string_view constraint);

/// The same for an operand, if its value is known. Also requires that it is a single value.
std::optional<size_t> checked_axis(const Operand& axis, const PartialShape& shape,
                                   std::string_view constraint);

/// Whether the shape can be `[]` or `[1]`.
bool can_be_single(const PartialShape& shape);

/// The length of the input called `name`. Requires that it is a vector.
Dimension list_length(const Operand& list, std::string_view name, std::string_view constraint);

/// Bounds on the `length` entries of a list. Known values are points, even a u64 that saturates.
Intervals list_entries(const Operand& list, int64_t length);

/// The shapes that are nowhere larger than one of `shape`.
PartialShape at_most(PartialShape shape);

}  // namespace opref
