#include "opref/ops/indicators.h"

#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

using reference::NegativeIndices;

Dimension as_extent(Interval value, std::string_view name, std::string_view constraint) {
  return require(intersect(value, Dimension()), constraint, "{} holds {}, which is negative", name,
                 value);
}

PartialShape one_hot_shape(Operands in, int64_t axis) {
  for (const Operand& scalar : in.subspan(1)) {
    require(scalar.shape().can_have_rank(0), "C1",
            "depth, on_value and off_value must be scalars, but one has shape {}", scalar.shape());
  }
  const Dimension depth = as_extent(list_entries(in[1], 1)[0], "depth", "C2");
  if (!in[0].shape().has_rank()) return in[0].shape();
  Dimensions shape = in[0].shape().dimensions();
  const int64_t rank = std::ssize(shape) + 1;
  require(-rank <= axis && axis < rank, "C3", "an output of rank {} has no axis {}", rank, axis);
  shape.insert(shape.begin() + (axis < 0 ? axis + rank : axis), depth);
  return shape;
}

void one_hot(Inputs in, int64_t axis, NegativeIndices negative, Outputs out) {
  reference::one_hot(in[0], in[2], in[3], axis_index(axis, in[0].rank() + 1), negative, out[0]);
}

}  // namespace

Types v1::OneHot::infer(Operands in) const { return {one_hot_shape(in, axis)}; }
void v1::OneHot::evaluate(Inputs in, Outputs out) const {
  one_hot(in, axis, NegativeIndices::ignore_negative, out);
}

Types v16::OneHot::infer(Operands in) const { return {one_hot_shape(in, axis)}; }
void v16::OneHot::evaluate(Inputs in, Outputs out) const {
  one_hot(in, axis, negative_indices_mode, out);
}

Types v9::Eye::infer(Operands in) {
  for (const Operand& single : in.first(3)) {
    require(can_be_single(single.shape()), "C1",
            "the first three inputs must each be one value, but one has shape {}", single.shape());
  }
  const Dimension rows = as_extent(list_entries(in[0], 1)[0], "num_rows", "C3");
  const Dimension columns = as_extent(list_entries(in[1], 1)[0], "num_columns", "C3");
  Dimensions shape;
  if (in.size() > 3) {
    const Dimension length = list_length(in[3], "batch_shape", "C2");
    require(length.min <= int64_t{max_rank}, "C2", "batch_shape has {} entries", length);
    if (!length.is_static()) return {PartialShape::unknown_rank()};
    shape = list_entries(in[3], length.min);
    for (Dimension& extent : shape) extent = as_extent(extent, "batch_shape", "C3");
  }
  shape.insert(shape.end(), {rows, columns});
  return {PartialShape(shape)};
}

void v9::Eye::evaluate(Inputs in, Outputs out) {
  reference::eye(element<int64_t>(in[2], 0), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::OneHot);
OPREF_DEFINE_OP(v16::OneHot);
OPREF_DEFINE_OP(v9::Eye);
