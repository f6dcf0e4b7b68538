#include "opref/ops/softmax.h"

#include "opref/reference/softmax.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// A scalar counts as one slice of one element.
size_t slice_axis(int64_t axis, const Tensor& data) {
  return data.rank() == 0 ? 0 : axis_index(axis, data.rank());
}

}  // namespace

Types v1::SoftMax::infer(Operands in) const {
  require(axis >= 0, "C1", "axis {} is negative", axis);
  return v8::SoftMax{axis}.infer(in);
}

void v1::SoftMax::evaluate(Inputs in, Outputs out) const { v8::SoftMax{axis}.evaluate(in, out); }

Types v8::SoftMax::infer(Operands in) const {
  const bool fits_scalar = in[0].shape().can_have_rank(0) && (axis == 0 || axis == -1);
  if (!fits_scalar) checked_axis(axis, in[0].shape(), "C1");
  return {in[0].type};
}

void v8::SoftMax::evaluate(Inputs in, Outputs out) const {
  reference::softmax(in[0], slice_axis(axis, in[0]), out[0]);
}

Types v5::LogSoftmax::infer(Operands in) const { return v8::SoftMax{axis}.infer(in); }

void v5::LogSoftmax::evaluate(Inputs in, Outputs out) const {
  reference::log_softmax(in[0], slice_axis(axis, in[0]), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::SoftMax);
OPREF_DEFINE_OP(v8::SoftMax);
OPREF_DEFINE_OP(v5::LogSoftmax);
