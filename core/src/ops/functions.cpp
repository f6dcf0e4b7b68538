#include "opref/ops/functions.h"

#include "opref/reference/function.h"
#include "src/ops/define.h"

namespace opref::v1 {

void Abs::evaluate(Inputs in, Outputs out) { reference::abs(in[0], out[0]); }

Intervals Abs::bounds(Operands in) {
  Intervals bounds = in[0].intervals().value_or(Intervals{});
  for (Interval& x : bounds) {
    const bool can_wrap = x.min == Interval::unbounded_below;
    x = can_wrap ? Interval::any() : maximum(maximum(x, 0 - x), 0);
  }
  return bounds;
}

void Sqrt::evaluate(Inputs in, Outputs out) { reference::sqrt(in[0], out[0]); }

void Exp::evaluate(Inputs in, Outputs out) { reference::exp(in[0], out[0]); }

void Log::evaluate(Inputs in, Outputs out) { reference::log(in[0], out[0]); }

void Tanh::evaluate(Inputs in, Outputs out) { reference::tanh(in[0], out[0]); }

void Erf::evaluate(Inputs in, Outputs out) { reference::erf(in[0], out[0]); }

void Power::evaluate(Inputs in, Outputs out) const {
  reference::power(in[0], aligned(in[1], out[0]), out[0]);
}

}  // namespace opref::v1

void opref::v17::ErfInv::evaluate(Inputs in, Outputs out) { reference::erfinv(in[0], out[0]); }

OPREF_DEFINE_OP(v1::Abs);
OPREF_DEFINE_OP(v1::Sqrt);
OPREF_DEFINE_OP(v1::Exp);
OPREF_DEFINE_OP(v1::Log);
OPREF_DEFINE_OP(v1::Tanh);
OPREF_DEFINE_OP(v1::Erf);
OPREF_DEFINE_OP(v17::ErfInv);
OPREF_DEFINE_OP(v1::Power);
