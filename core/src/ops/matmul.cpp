#include "opref/ops/matmul.h"

#include "opref/reference/codec.h"
#include "opref/reference/matmul.h"
#include "src/ops/define.h"

namespace opref::v1 {
namespace {

/// An operand's axes by their role. A vector has no batch and no axis of its own in the output.
struct Matrices {
  Dimensions batch;
  std::optional<Dimension> kept;
  Dimension summed;
};

Matrices roles(const PartialShape& shape, bool sums_last_axis) {
  const Dimensions& axes = shape.dimensions();
  if (axes.size() == 1) return {{}, std::nullopt, axes[0]};
  const Dimension rows = axes[axes.size() - 2];
  const Dimension columns = axes.back();
  return {{axes.begin(), axes.end() - 2},
          sums_last_axis ? rows : columns,
          sums_last_axis ? columns : rows};
}

}  // namespace

Types MatMul::infer(Operands in) const {
  for (const Operand& operand : in) {
    require(operand.shape() != PartialShape{}, "C1", "an operand is a scalar");
  }
  if (!in[0].shape().has_rank() || !in[1].shape().has_rank()) return {PartialShape::unknown_rank()};
  const Matrices a = roles(in[0].shape(), !transpose_a);
  const Matrices b = roles(in[1].shape(), transpose_b);
  require(intersect(a.summed, b.summed), "C2", "{} and {} sum over {} and {} elements",
          in[0].shape(), in[1].shape(), a.summed, b.summed);
  Dimensions result =
      require(broadcast(a.batch, b.batch), "C3", "the batch axes of {} and {} do not broadcast",
              in[0].shape(), in[1].shape())
          .dimensions();
  if (a.kept) result.push_back(*a.kept);
  if (b.kept) result.push_back(*b.kept);
  return {PartialShape(result)};
}

void MatMul::evaluate(Inputs in, Outputs out) const {
  reference::matmul(in[0], in[1], transpose_a, transpose_b, out[0]);
}

int64_t MatMul::terms(Inputs in) const { return roles(in[0].shape(), !transpose_a).summed.min; }

}  // namespace opref::v1

namespace opref::v17 {

Types GroupedMatMul::infer(Operands in) {
  const bool has_offsets = in.size() > 2;
  const PartialShape& a = in[0].shape();
  require(
      (a.can_have_rank(3) || (has_offsets && a.can_have_rank(2))) && in[1].shape().can_have_rank(3),
      "C1", "{} and {} are no operands {} offsets", a, in[1].shape(),
      has_offsets ? "with" : "without");
  if (has_offsets && !a.has_rank()) return {PartialShape::unknown_rank()};
  const PartialShape b = in[1].shape().or_rank(3);
  Dimensions result = a.or_rank(3).dimensions();
  require(intersect(result.back(), b[2]), "C2", "{} and {} sum over {} and {} elements", a, b,
          result.back(), b[2]);
  result.back() = b[1];
  if (result.size() == 3) {
    result[0] = require(intersect(result[0], b[0]), "C3", "mat_a has {} groups, but mat_b {}",
                        result[0], b[0]);
  } else {
    require(intersect(in[2].shape(), PartialShape{b[0]}), "C3",
            "offsets has the shape {}, but mat_b has {} groups", in[2].shape(), b[0]);
  }
  return {PartialShape(result)};
}

void GroupedMatMul::evaluate(Inputs in, Outputs out) {
  if (in[0].rank() == 3) return reference::matmul(in[0], in[1], false, true, out[0]);
  reference::grouped_matmul(in[0], in[1], to_indices(in[2]), out[0]);
}

int64_t GroupedMatMul::terms(Inputs in) { return in[1].shape()[2]; }

}  // namespace opref::v17

OPREF_DEFINE_OP(v1::MatMul);
OPREF_DEFINE_OP(v17::GroupedMatMul);
