#include "opref/ops/mvn.h"

#include "opref/reference/mvn.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

Types normalized_type(const Operand& data, const Integers& axes, double eps) {
  require(eps >= 0, "C1", "eps is {}, but must be 0 or more", eps);
  for (const int64_t axis : axes) checked_axis(axis, data.shape(), "C2");
  return {data.type};
}

void normalize(const v6::MVN& op, const Tensor& data, const Integers& axes, Tensor& out) {
  std::vector<size_t> indices;
  for (const int64_t axis : axes) indices.push_back(axis_index(axis, data.rank()));
  if (!op.normalize_variance) return reference::subtract_mean(data, indices, out);
  const bool inside = op.eps_mode == MvnEpsMode::inside_sqrt;
  reference::standardize(data, indices, inside ? op.eps : 0, inside ? 0 : op.eps, out);
}

}  // namespace

Types v1::MVN::infer(Operands in) const { return normalized_type(in[0], reduction_axes, eps); }

void v1::MVN::evaluate(Inputs in, Outputs out) const {
  Integers axes = reduction_axes;
  if (axes.empty()) {
    for (int64_t axis = across_channels ? 1 : 2; axis < std::ssize(in[0].shape()); ++axis) {
      axes.push_back(axis);
    }
  }
  normalize({normalize_variance, eps, MvnEpsMode::inside_sqrt}, in[0], axes, out[0]);
}

Types v6::MVN::infer(Operands in) const {
  require(in[1].shape().can_have_rank(1), "C3", "axes has shape {}, but must be 1D", in[1].shape());
  return normalized_type(in[0], in[1].integers().value_or(Integers{}), eps);
}

void v6::MVN::evaluate(Inputs in, Outputs out) const {
  normalize(*this, in[0], to_indices(in[1]), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::MVN);
OPREF_DEFINE_OP(v6::MVN);
