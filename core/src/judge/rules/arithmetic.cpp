// Arithmetic and the functions that also take integers.

#include "src/judge/edges.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

Balls squared_difference(const Formula& step, BallSpan in) {
  const Ball difference = step("Subtract-1", {in[0], in[1]}, step.op().attributes());
  return {step("Multiply-1", {difference, difference})};
}

/// Plugins multiply by the reciprocal, which must then be a normal f32.
double mark_extreme_divisors(double x, size_t input) {
  const double size = std::abs(x);
  const bool is_extreme = (0 < size && size < 0x1p-126) || (0x1p126 < size && size < 0x1p128);
  return input == 1 && is_extreme ? anything : 1;
}

void open_extreme_divisors(const Application& op, Balls& out) {
  if (op.compute_type() != ElementType::f64) free_marked(op, out[0], mark_extreme_divisors);
}

void open_zero_divisors(const Op& /*op*/, Balls& in) {
  if (is_integer(in[1].type))
    replace_outside(in[1], [](int64_t divisor) { return divisor != 0; }, 1);
}

}  // namespace

RuleTable arithmetic_rules() {
  const Rules partial{.open_unspecified = open_integer_domain,
                      .open_conventions = open_integer_fractions};
  return {
      {"Divide", {.open_inputs = open_zero_divisors, .open_conventions = open_extreme_divisors}},
      {"Erf", {.open_conventions = open_integer_fractions}},
      {"Log", partial},
      {"Power", partial},
      {"Sqrt", {.open_unspecified = open_integer_domain}},
      {"SquaredDifference", {.model = squared_difference}},
  };
}

}  // namespace opref::judge
