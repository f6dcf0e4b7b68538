#include "opref/ops/infrastructure.h"

#include "src/ops/define.h"

namespace opref::v1 {

void Parameter::evaluate(Inputs /*in*/, Outputs /*out*/) {
  throw Error("it has a value only inside a model");
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Parameter);
OPREF_DEFINE_OP(v1::Constant);
OPREF_DEFINE_OP(v1::Result);
