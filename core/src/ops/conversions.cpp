#include "opref/ops/conversions.h"

#include "opref/reference/convert.h"
#include "src/ops/define.h"

namespace opref::v1 {

void Convert::evaluate(Inputs in, Outputs out) const {
  out.share(0, reference::converted(in[0], destination_type));
}

Intervals Convert::bounds(Operands in) const {
  const ElementType source = in[0].type.element;
  if (!is_integer(source) && source != ElementType::boolean) return {};
  Intervals bounds = in[0].intervals().value_or(Intervals{});
  if (destination_type != ElementType::boolean) return bounds;
  for (Interval& bound : bounds) bound = {bound.contains(0) ? 0 : 1, bound == 0 ? 0 : 1};
  return bounds;
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Convert);
