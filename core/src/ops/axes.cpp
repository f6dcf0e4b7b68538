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

}  // namespace opref
