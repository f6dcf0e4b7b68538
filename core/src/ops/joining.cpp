#include "opref/ops/joining.h"

#include "opref/reference/movement.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v1 {
namespace {

constexpr int64_t max_parts = 1 << 16;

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
  } else if (part.has_rank()) {
    part = PartialShape::of_rank(part.rank());
  }
  return Types(num_splits, part);
}

void Split::evaluate(Inputs in, Outputs out) {
  reference::split(in[0], axis_index(in[1], in[0].rank()), out.all());
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Concat);
OPREF_DEFINE_OP(v1::Split);
