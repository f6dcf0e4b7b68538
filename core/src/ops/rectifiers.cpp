#include "opref/ops/rectifiers.h"

#include "opref/reference/activation.h"
#include "src/ops/define.h"

namespace opref::v1 {

void ReLU::evaluate(Inputs in, Outputs out) { reference::relu(in[0], out[0]); }

Types Clamp::infer(Operands in) const {
  require(min <= max, "C1", "min {} exceeds max {}", min, max);
  return {in[0].type};
}

void Clamp::evaluate(Inputs in, Outputs out) const { reference::clamp(in[0], min, max, out[0]); }

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::ReLU);
OPREF_DEFINE_OP(v1::Clamp);
