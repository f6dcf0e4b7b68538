// Floor, Ceiling, Round and Sign.

#include "src/judge/decisions.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

bool carry_to_whole(const Application& op, Balls& out) {
  const Ball& x = op.in()[0];
  if (!is_real(x.type)) return carry_by_class(op, out);
  const Outcomes outcomes = outcomes_within(op, out[0], finite_radius(x), filled(x.shape(), 1));
  set_outcomes(op, outcomes, filled(x.shape(), 0), out[0]);
  return true;
}

}  // namespace

RuleTable whole_numbers_rules() {
  const Rules to_whole{.jumps = Jumps::as_decision, .carry = carry_to_whole};
  return {{"Ceiling", to_whole}, {"Floor", to_whole}, {"Round", to_whole}, {"Sign", to_whole}};
}

}  // namespace opref::judge
