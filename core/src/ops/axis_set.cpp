#include "src/ops/axis_set.h"

#include "src/ops/axes.h"

namespace opref {

AxisSet axis_set(const Tensor& axes, size_t rank) {
  AxisSet result;
  for (const int64_t axis : to_indices(axes)) result.set(axis_index(axis, rank));
  return result;
}

std::optional<AxisSet> checked_axis_set(const Operand& axes, const PartialShape& shape,
                                        std::string_view constraint) {
  require(axes.shape().can_have_rank(0) || axes.shape().can_have_rank(1), constraint,
          "the axes have shape {}, but must be one value or a list", axes.shape());
  if (!shape.has_rank()) return std::nullopt;
  const Dimension count = axes.shape().size();
  require(shape.rank() > 0 || count.min == 0, constraint, "a scalar has no axis");
  if (shape.rank() == 0 || count == 0) return AxisSet{};
  if (!axes.value) return std::nullopt;
  for (const int64_t axis : to_indices(axes.value)) checked_axis(axis, shape, constraint);
  return axis_set(axes.value, shape.rank());
}

}  // namespace opref
