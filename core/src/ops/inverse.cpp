#include "opref/ops/inverse.h"

#include "opref/reference/inverse.h"
#include "src/ops/define.h"

namespace opref::v14 {

Types Inverse::infer(Operands in) {
  PartialShape shape = in[0].shape();
  if (!shape.has_rank()) return {shape};
  const size_t rank = shape.rank();
  require(rank >= 2, "C1", "data {} holds no matrix", shape);
  shape[rank - 2] = shape[rank - 1] = require(intersect(shape[rank - 2], shape[rank - 1]), "C2",
                                              "the matrices of {} are not square", shape);
  return {shape};
}

void Inverse::evaluate(Inputs in, Outputs out) const { reference::inverse(in[0], adjoint, out[0]); }

}  // namespace opref::v14

OPREF_DEFINE_OP(v14::Inverse);
