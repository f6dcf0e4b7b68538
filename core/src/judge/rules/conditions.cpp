// Ops that test their data.

#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// Where the condition is open, either value can be chosen.
void carry_open_condition(const Application& select, Ball& out) {
  if (is_in_doubt(select.in()[0])) out.outcomes = {};
  Balls flipped(select.in().begin(), select.in().end());
  const Tensor doubt = flipped[0].radius;
  flipped[0] = exactly(
      reference::converted(map([](double x, double radius) { return (x != 0) != (radius != 0); },
                               widened(flipped[0].center), doubt),
                           ElementType::boolean));
  const Application other(select.op(), flipped, select.profile());
  const auto radii = [](const Ball& ball, size_t /*index*/) { return ball.radius_or_zeros(); };
  out.radius = map(
      [](double y, double own, double z, double radius) {
        return y == z ? own + (radius == own ? 0 : radius) : own + distance(y, z) + radius;
      },
      widened(out.center), out.radius_or_zeros(), widened(other.centers()[0].center),
      other.with_data(radii)[0]);
}

bool carry_choice(const Application& select, Balls& out) {
  move_radii(select, out);
  if (select.in()[0].radius) carry_open_condition(select, out[0]);
  return true;
}

bool carry_zeros(const Application& op, Balls& /*out*/) {
  return !could_be_zero_or_not(op.in()[0]);
}

Reading non_zero(const Op& /*op*/, Inputs in, Inputs out) {
  return {in[0].rank() == 0 && out[0].size() == 0 ? "a scalar gives one row" : "", true};
}

}  // namespace

RuleTable conditions_rules() {
  return {
      {"NonZero", {.carry = carry_zeros, .reading = non_zero}},
      {"Select", {.carry = carry_choice}},
  };
}

}  // namespace opref::judge
