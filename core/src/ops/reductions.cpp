#include "opref/ops/reductions.h"

#include "src/ops/axis_set.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// A scalar takes the axes 0 and -1, and has nothing to reduce along them.
AxisSet named_axes(const Tensor& axes, size_t rank) {
  return rank == 0 ? AxisSet{} : axis_set(axes, rank);
}

AxisSet axes_of(Inputs in) { return named_axes(in[1], in[0].rank()); }

void check_axes_of_scalar(const Operand& axes) {
  checked_axis_set(axes, PartialShape::unknown_rank(), "C1");
  for (const int64_t axis : axes.integers().value_or(Integers{})) {
    require(axis == 0 || axis == -1, "C1", "a scalar has no axis {}", axis);
  }
}

/// What is left of `data` if only the number of entries in the list of axes is known.
PartialShape reduced_somewhere(PartialShape data, Dimension entries, bool keep_dims) {
  if (!data.has_rank()) return data;
  if (keep_dims) {
    for (size_t axis = 0; axis < data.rank(); ++axis) data[axis] = hull(data[axis], 1);
    return data;
  }
  // Entries may repeat, so several of them do not tell how many axes go.
  if (entries != 1 && (data.rank() > 1 || entries.min == 0)) return PartialShape::unknown_rank();
  Dimensions result;
  for (size_t axis = 1; axis < data.rank(); ++axis) {
    result.push_back(hull(data[axis - 1], data[axis]));
  }
  return result;
}

/// Joins the bounds of the elements that reduce to each output.
Intervals reduced_bounds(Operands in, Interval (*join)(Interval, Interval)) {
  const std::optional<Intervals> elements = in[0].intervals();
  if (!elements || elements->empty() || !in[1].value) return {};
  const Shape shape = in[0].shape().to_shape();
  const AxisSet axes = named_axes(in[1].value, shape.size());
  Intervals result;
  for (int64_t i = 0; i < std::ssize(*elements); ++i) {
    const Shape position = coordinates(i, shape);
    size_t output = 0;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      if (!axes[axis]) output = output * shape[axis] + position[axis];
    }
    if (output == result.size()) {
      result.push_back((*elements)[i]);
    } else {
      result[output] = join(result[output], (*elements)[i]);
    }
  }
  return result;
}

}  // namespace

Types Reducing::infer(Operands in) const {
  const PartialShape& data = in[0].shape();
  if (data.has_rank() && data.rank() == 0) {
    check_axes_of_scalar(in[1]);
    return {data};
  }
  const std::optional<AxisSet> axes = checked_axis_set(in[1], data, "C1");
  if (!axes) return {reduced_somewhere(data, in[1].shape().size(), keep_dims)};
  Dimensions result;
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    if (!(*axes)[axis]) {
      result.push_back(data[axis]);
    } else if (keep_dims) {
      result.emplace_back(1);
    }
  }
  return {PartialShape(result)};
}

int64_t Reducing::terms(Inputs in) { return reference::reduced_count(in[0], axes_of(in)); }

namespace v1 {

void ReduceSum::evaluate(Inputs in, Outputs out) {
  reference::reduce_sum(in[0], axes_of(in), out[0]);
}
Intervals ReduceSum::bounds(Operands in) { return reduced_bounds(in, opref::operator+); }

void ReduceMean::evaluate(Inputs in, Outputs out) {
  reference::reduce_mean(in[0], axes_of(in), out[0]);
}

void ReduceProd::evaluate(Inputs in, Outputs out) {
  reference::reduce_prod(in[0], axes_of(in), out[0]);
}
Intervals ReduceProd::bounds(Operands in) { return reduced_bounds(in, opref::operator*); }

void ReduceMax::evaluate(Inputs in, Outputs out) {
  reference::reduce_max(in[0], axes_of(in), out[0]);
}
Intervals ReduceMax::bounds(Operands in) { return reduced_bounds(in, maximum); }

void ReduceMin::evaluate(Inputs in, Outputs out) {
  reference::reduce_min(in[0], axes_of(in), out[0]);
}
Intervals ReduceMin::bounds(Operands in) { return reduced_bounds(in, minimum); }

void ReduceLogicalAnd::evaluate(Inputs in, Outputs out) { ReduceMin::evaluate(in, out); }

void ReduceLogicalOr::evaluate(Inputs in, Outputs out) { ReduceMax::evaluate(in, out); }

}  // namespace v1

namespace v4 {

void ReduceL1::evaluate(Inputs in, Outputs out) {
  reference::reduce_l1(in[0], axes_of(in), out[0]);
}

void ReduceL2::evaluate(Inputs in, Outputs out) {
  reference::reduce_l2(in[0], axes_of(in), out[0]);
}

}  // namespace v4

}  // namespace opref

OPREF_DEFINE_OP(v1::ReduceSum);
OPREF_DEFINE_OP(v1::ReduceMean);
OPREF_DEFINE_OP(v1::ReduceProd);
OPREF_DEFINE_OP(v1::ReduceMax);
OPREF_DEFINE_OP(v1::ReduceMin);
OPREF_DEFINE_OP(v1::ReduceLogicalAnd);
OPREF_DEFINE_OP(v1::ReduceLogicalOr);
OPREF_DEFINE_OP(v4::ReduceL1);
OPREF_DEFINE_OP(v4::ReduceL2);
