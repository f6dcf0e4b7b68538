#include "opref/ops/arithmetic.h"

#include "opref/reference/arithmetic.h"
#include "src/ops/define.h"

namespace opref::v1 {

void Add::evaluate(Inputs in, Outputs out) const {
  reference::add(in[0], aligned(in[1], out[0]), out[0]);
}

Intervals Add::bounds(Operands in) const { return pairwise(in, std::plus{}); }

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Add);
