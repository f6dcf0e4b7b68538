#include "opref/ops/cum_sum.h"

#include "opref/reference/cumulative_sum.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v3 {
namespace {

size_t axis_of(Inputs in) { return in.size() > 1 ? axis_index(in[1], in[0].rank()) : 0; }

}  // namespace

Types CumSum::infer(Operands in) {
  checked_axis(0, in[0].shape(), "C1");
  if (in.size() > 1) checked_axis(in[1], in[0].shape(), "C1");
  return {in[0].type};
}

void CumSum::evaluate(Inputs in, Outputs out) const {
  reference::cumulative_sum(in[0], axis_of(in), {exclusive, reverse}, out[0]);
}

int64_t CumSum::terms(Inputs in) { return in[0].shape()[axis_of(in)]; }

}  // namespace opref::v3

OPREF_DEFINE_OP(v3::CumSum);
