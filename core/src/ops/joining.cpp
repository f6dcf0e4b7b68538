#include "opref/ops/joining.h"

#include <algorithm>

#include "opref/reference/movement.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v1 {
namespace {

constexpr int64_t max_parts = 1 << 16;

/// The lengths of the parts of an axis. Each is also what the others leave of `extent`.
Dimensions part_lengths(const Intervals& entries, Dimension extent) {
  Dimensions lengths;
  for (const Interval entry : entries) {
    require(entry.max >= -1, "C3", "a length is {}", entry.max);
    lengths.push_back(entry.min < 0 ? Dimension() : entry);
  }
  require(std::ranges::count(entries, -1, &Interval::max) <= 1, "C3", "several lengths are -1");

  Dimensions from(lengths.size() + 1, 0);  // The sum of the lengths from each part on.
  for (size_t i = lengths.size(); i-- > 0;) from[i] = lengths[i] + from[i + 1];
  Dimension before = 0;
  for (size_t i = 0; i < lengths.size(); ++i) {
    lengths[i] = require(intersect(lengths[i], extent - (before + from[i + 1])), "C4",
                         "the lengths add up to {}, but the axis has {}", from[0], extent);
    before = before + lengths[i];
  }
  return lengths;
}

}  // namespace

Types Concat::infer(Operands in) const {
  PartialShape result = PartialShape::unknown_rank();
  Dimension length = 0;
  for (const Operand& part : in) {
    PartialShape across = part.shape();
    const std::optional<size_t> index = checked_axis(axis, across, "C1");
    length = length + (index ? std::exchange(across[*index], Dimension()) : Dimension());
    result = require(intersect(result, across), "C2",
                     "a part of shape {} does not join others of {}", part.shape(), result);
  }
  if (result.has_rank()) result[axis_index(axis, result.rank())] = length;
  return {result};
}

void Concat::evaluate(Inputs in, Outputs out) const {
  reference::concat(in, axis_index(axis, in[0].rank()), out[0]);
}

Types Split::infer(Operands in) const {
  PartialShape part = in[0].shape();
  const std::optional<size_t> axis = checked_axis(in[1], part, "C1");
  require(1 <= num_splits && num_splits <= max_parts, "C2", "num_splits {} is outside 1 to {}",
          num_splits, max_parts);
  if (axis) {
    part[*axis] = require(exact_div(part[*axis], num_splits), "C3",
                          "an axis of {} does not divide into {} parts", part[*axis], num_splits);
  } else {
    part = at_most(part);
  }
  return Types(num_splits, part);
}

void Split::evaluate(Inputs in, Outputs out) {
  reference::split(in[0], axis_index(in[1], in[0].rank()), out.all());
}

Types VariadicSplit::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const std::optional<size_t> axis = checked_axis(in[1], data, "C1");
  require(data != PartialShape{}, "C1", "the data is a scalar, which has no axis");
  const Dimension count = list_length(in[2], "split_lengths", "C2");
  require(count.is_static() && 1 <= count.min && count.min <= max_parts, "C2",
          "split_lengths has {} entries, but needs a fixed number from 1 to {}", count, max_parts);
  Types parts;
  for (const Dimension length :
       part_lengths(list_entries(in[2], count.min), axis ? data[*axis] : Dimension())) {
    parts.emplace_back(axis ? data : at_most(data));
    if (axis) parts.back().shape[*axis] = length;
  }
  return parts;
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Concat);
OPREF_DEFINE_OP(v1::Split);
OPREF_DEFINE_OP(v1::VariadicSplit);
