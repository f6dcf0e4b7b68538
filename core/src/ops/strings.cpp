#include "opref/ops/strings.h"

#include "opref/reference/strings.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v15 {

Types StringTensorPack::infer(Operands in) {
  list_length(in[2], "symbols", "C2");
  return {require(intersect(in[0].shape(), in[1].shape()), "C1", "begins {} and ends {} differ",
                  in[0].shape(), in[1].shape())};
}

void StringTensorPack::evaluate(Inputs in, Outputs out) {
  reference::pack_strings(in[0], in[1], in[2], out[0]);
}

Types StringTensorUnpack::infer(Operands in) {
  Dimension symbols = in[0].shape().size() == 0 ? 0 : Dimension();
  if (in[0].value) symbols = reference::symbol_count(in[0].value);
  return {in[0].shape(), in[0].shape(), PartialShape{symbols}};
}

void StringTensorUnpack::evaluate(Inputs in, Outputs out) {
  reference::unpack_strings(in[0], out[0], out[1], out[2]);
}

}  // namespace opref::v15

OPREF_DEFINE_OP(v15::StringTensorPack);
OPREF_DEFINE_OP(v15::StringTensorUnpack);
