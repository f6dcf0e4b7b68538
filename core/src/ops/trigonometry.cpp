#include "opref/ops/trigonometry.h"

#include "opref/reference/trigonometry.h"
#include "src/ops/define.h"

namespace opref {

void v1::Sin::evaluate(Inputs in, Outputs out) { reference::sin(in[0], out[0]); }

void v1::Cos::evaluate(Inputs in, Outputs out) { reference::cos(in[0], out[0]); }

void v1::Tan::evaluate(Inputs in, Outputs out) { reference::tan(in[0], out[0]); }

void v1::Asin::evaluate(Inputs in, Outputs out) { reference::asin(in[0], out[0]); }

void v1::Acos::evaluate(Inputs in, Outputs out) { reference::acos(in[0], out[0]); }

void v1::Atan::evaluate(Inputs in, Outputs out) { reference::atan(in[0], out[0]); }

void v1::Sinh::evaluate(Inputs in, Outputs out) { reference::sinh(in[0], out[0]); }

void v1::Cosh::evaluate(Inputs in, Outputs out) { reference::cosh(in[0], out[0]); }

void v3::Asinh::evaluate(Inputs in, Outputs out) { reference::asinh(in[0], out[0]); }

void v3::Acosh::evaluate(Inputs in, Outputs out) { reference::acosh(in[0], out[0]); }

void v3::Atanh::evaluate(Inputs in, Outputs out) { reference::atanh(in[0], out[0]); }

}  // namespace opref

OPREF_DEFINE_OP(v1::Sin);
OPREF_DEFINE_OP(v1::Cos);
OPREF_DEFINE_OP(v1::Tan);
OPREF_DEFINE_OP(v1::Asin);
OPREF_DEFINE_OP(v1::Acos);
OPREF_DEFINE_OP(v1::Atan);
OPREF_DEFINE_OP(v1::Sinh);
OPREF_DEFINE_OP(v1::Cosh);
OPREF_DEFINE_OP(v3::Asinh);
OPREF_DEFINE_OP(v3::Acosh);
OPREF_DEFINE_OP(v3::Atanh);
