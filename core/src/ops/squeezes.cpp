#include "opref/ops/squeezes.h"

#include <set>

#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

Dimension axis_count(const Operand& axes) {
  require(axes.shape().rank() <= 1, "C1", "axes has shape {}, but must be a scalar or a list",
          axes.shape());
  return axes.shape().size();
}

/// `data` without some axis that can be 1, if it has any.
std::optional<PartialShape> without_some_axis(const PartialShape& data) {
  std::optional<PartialShape> result;
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    if (!data[axis].contains(1)) continue;
    Dimensions rest = data.dimensions();
    rest.erase(rest.begin() + static_cast<int64_t>(axis));
    result = hull(result.value_or(rest), rest);
  }
  return result;
}

/// Unless `allow_skip`, a named axis that can be 1 is taken to be 1.
PartialShape squeezed_shape(Operands in, bool allow_skip) {
  const PartialShape& data = in[0].shape();
  const Dimension count = in.size() > 1 ? axis_count(in[1]) : 0;
  if (!data.has_rank()) return data;
  const std::optional<Integers> axes = count == 0 ? Integers{} : in[1].integers();
  if (!axes) {
    const std::optional<PartialShape> shorter = without_some_axis(data);
    if (!shorter) return data;
    return count == 1 && !allow_skip ? *shorter : PartialShape::unknown_rank();
  }

  std::set<size_t> named;
  const auto rank = static_cast<int64_t>(std::max<size_t>(data.rank(), 1));
  for (const int64_t axis : *axes) {
    require(-rank <= axis && axis < rank, "C2", "shape {} has no axis {}", data, axis);
    named.insert(axis_index(axis, rank));
  }
  Dimensions result;
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    if (!data[axis].contains(1) || !(named.empty() || named.contains(axis))) {
      result.push_back(data[axis]);
    } else if (data[axis] != 1 && (named.empty() || allow_skip)) {
      return PartialShape::unknown_rank();
    }
  }
  return result;
}

/// `data` with a 1 at each position. They are positions in the result.
PartialShape with_ones(const PartialShape& data, const std::set<int64_t>& positions) {
  Dimensions result = data.dimensions();
  for (const int64_t position : positions) result.insert(result.begin() + position, 1);
  return result;
}

}  // namespace

Types v1::Squeeze::infer(Operands in) { return {squeezed_shape(in, false)}; }
Types v15::Squeeze::infer(Operands in) const { return {squeezed_shape(in, allow_axis_skip)}; }

Types v1::Unsqueeze::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const Dimension count = axis_count(in[1]);
  require(count != 0 && count.min <= int64_t{max_rank}, "C1", "axes has {} entries", count);
  const std::optional<Integers> axes = in[1].integers();
  if (!data.has_rank() || (!axes && count != 1)) return {PartialShape::unknown_rank()};
  if (!axes) {
    PartialShape result = with_ones(data, {0});
    for (int64_t axis = 1; axis <= std::ssize(data.dimensions()); ++axis) {
      result = hull(result, with_ones(data, {axis}));
    }
    return {result};
  }

  const std::set<int64_t> distinct(axes->begin(), axes->end());
  const int64_t rank = std::ssize(data.dimensions()) + std::ssize(distinct);
  std::set<int64_t> positions;
  for (const int64_t axis : distinct) {
    require(-rank <= axis && axis < rank, "C2", "an output of rank {} has no axis {}", rank, axis);
    require(positions.insert(axis < 0 ? axis + rank : axis).second, "C3",
            "axes {} and {} are the same", axis - rank, axis);
  }
  return {with_ones(data, positions)};
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Squeeze);
OPREF_DEFINE_OP(v15::Squeeze);
OPREF_DEFINE_OP(v1::Unsqueeze);
