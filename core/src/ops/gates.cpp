#include "opref/ops/gates.h"

#include "opref/reference/activation.h"
#include "opref/reference/codec.h"
#include "src/ops/define.h"

namespace opref {

void v1::Sigmoid::evaluate(Inputs in, Outputs out) { reference::sigmoid(in[0], out[0]); }

void v5::HSigmoid::evaluate(Inputs in, Outputs out) { reference::hsigmoid(in[0], out[0]); }

Types v4::Swish::infer(Operands in) {
  if (in.size() > 1) {
    require(in[1].shape().can_have_rank(0), "C1", "beta has shape {}, and is no scalar",
            in[1].shape());
  }
  return {in[0].shape()};
}

void v4::Swish::evaluate(Inputs in, Outputs out) {
  reference::swish(in[0], in.size() > 1 ? element<double>(in[1], 0) : 1, out[0]);
}

void v4::HSwish::evaluate(Inputs in, Outputs out) { reference::hswish(in[0], out[0]); }

void v2::Gelu::evaluate(Inputs in, Outputs out) { reference::gelu_erf(in[0], out[0]); }

void v7::Gelu::evaluate(Inputs in, Outputs out) const {
  const auto gelu =
      approximation_mode == GeluMode::erf ? reference::gelu_erf : reference::gelu_tanh;
  gelu(in[0], out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Sigmoid);
OPREF_DEFINE_OP(v5::HSigmoid);
OPREF_DEFINE_OP(v4::Swish);
OPREF_DEFINE_OP(v4::HSwish);
OPREF_DEFINE_OP(v2::Gelu);
OPREF_DEFINE_OP(v7::Gelu);
