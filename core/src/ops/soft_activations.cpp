#include "opref/ops/soft_activations.h"

#include "opref/reference/codec.h"
#include "opref/reference/soft_activation.h"
#include "src/ops/define.h"

namespace opref {
namespace {

bool can_hold_one_element(const PartialShape& shape) {
  return !shape.has_rank() || std::ranges::all_of(shape.dimensions(), [](const Dimension& extent) {
    return extent.contains(1);
  });
}

}  // namespace

void v1::Elu::evaluate(Inputs in, Outputs out) const { reference::elu(in[0], alpha, out[0]); }

Types v1::Selu::infer(Operands in) {
  require(can_hold_one_element(in[1].shape()) && can_hold_one_element(in[2].shape()), "C1",
          "alpha and lambda_value have shapes {} and {}, and not one element each", in[1].shape(),
          in[2].shape());
  return {in[0].shape()};
}

void v1::Selu::evaluate(Inputs in, Outputs out) {
  reference::selu(in[0], element<double>(in[1], 0), element<double>(in[2], 0), out[0]);
}

Types v1::HardSigmoid::infer(Operands in) {
  require(in[1].shape().can_have_rank(0) && in[2].shape().can_have_rank(0), "C1",
          "alpha and beta have shapes {} and {}, and are not both scalars", in[1].shape(),
          in[2].shape());
  return {in[0].shape()};
}

void v1::HardSigmoid::evaluate(Inputs in, Outputs out) {
  reference::hard_sigmoid(in[0], element<double>(in[1], 0), element<double>(in[2], 0), out[0]);
}

void v4::SoftPlus::evaluate(Inputs in, Outputs out) { reference::softplus(in[0], out[0]); }

void v4::Mish::evaluate(Inputs in, Outputs out) { reference::mish(in[0], out[0]); }

void v9::SoftSign::evaluate(Inputs in, Outputs out) { reference::softsign(in[0], out[0]); }

}  // namespace opref

OPREF_DEFINE_OP(v1::Elu);
OPREF_DEFINE_OP(v1::Selu);
OPREF_DEFINE_OP(v1::HardSigmoid);
OPREF_DEFINE_OP(v4::SoftPlus);
OPREF_DEFINE_OP(v4::Mish);
OPREF_DEFINE_OP(v9::SoftSign);
