#include "src/ops/axes.h"

namespace opref {

std::optional<size_t> checked_axis(int64_t axis, const PartialShape& shape,
                                   std::string_view constraint) {
  if (!shape.has_rank()) return std::nullopt;
  const auto rank = static_cast<int64_t>(shape.rank());
  require(-rank <= axis && axis < rank, constraint, "shape {} has no axis {}", shape, axis);
  return axis_index(axis, shape.rank());
}

std::optional<size_t> checked_axis(const Operand& axis, const PartialShape& shape,
                                   std::string_view constraint) {
  require(can_be_single(axis.shape()), constraint, "the axis has shape {}, but must be one value",
          axis.shape());
  const auto value = axis.integers();
  return value ? checked_axis(value->front(), shape, constraint) : std::nullopt;
}

bool can_be_single(const PartialShape& shape) {
  return shape.can_have_rank(0) || (shape.rank() == 1 && shape[0].contains(1));
}

Dimension list_length(const Operand& list, std::string_view name, std::string_view constraint) {
  require(list.shape().can_have_rank(1), constraint, "{} has shape {}, but must be a list", name,
          list.shape());
  return list.shape().size();
}

Intervals list_entries(const Operand& list, int64_t length) {
  if (const auto known = list.integers()) return {known->begin(), known->end()};
  return list.intervals().value_or(Intervals(length, Interval::any()));
}

PartialShape at_most(PartialShape shape) {
  for (size_t axis = 0; axis < shape.rank(); ++axis) shape[axis].min = 0;
  return shape;
}

}  // namespace opref
