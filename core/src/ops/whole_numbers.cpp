#include "opref/ops/whole_numbers.h"

#include "opref/reference/whole_numbers.h"
#include "src/ops/define.h"

namespace opref {

void v1::Floor::evaluate(Inputs in, Outputs out) { reference::floor(in[0], out[0]); }

void v1::Ceiling::evaluate(Inputs in, Outputs out) { reference::ceiling(in[0], out[0]); }

void v1::Sign::evaluate(Inputs in, Outputs out) { reference::sign(in[0], out[0]); }

void v5::Round::evaluate(Inputs in, Outputs out) const {
  if (mode == RoundMode::half_to_even) return reference::round_to_even(in[0], out[0]);
  reference::round_away(in[0], out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Floor);
OPREF_DEFINE_OP(v1::Ceiling);
OPREF_DEFINE_OP(v1::Sign);
OPREF_DEFINE_OP(v5::Round);
