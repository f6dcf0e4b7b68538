// Arithmetic and the functions that also take integers.

#include <algorithm>

#include "src/judge/decisions.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

Balls squared_difference(const Formula& step, BallSpan in) {
  const Ball difference = step("Subtract-1", {in[0], in[1]}, step.op().attributes());
  return {step("Multiply-1", {difference, difference})};
}

/// A root is taken of sums of squares, which no rounding makes negative.
bool carry_root(const Application& op, Balls& out) {
  if (!is_real(out[0].type)) return carry_by_class(op, out);
  const auto spread = [](double y, double x, double radius) {
    const double least = x >= 0 ? std::max(x - radius, 0.0) : x - radius;
    return std::max(distance(y, std::sqrt(least)), distance(y, std::sqrt(x + radius)));
  };
  set_spread(op, map(spread, out[0].center, op.in()[0].center, finite_radius(op.in()[0])), out);
  return true;
}

double mark_extreme_divisors(double x, size_t input) {
  return input == 1 && is_extreme_divisor(x) ? anything : 1;
}

void open_extreme_divisors(const Application& op, Balls& out) {
  if (op.compute_type() != ElementType::f64) free_marked(op, out[0], mark_extreme_divisors);
}

void open_zero_divisors(const Op& /*op*/, Balls& in) {
  if (!is_integer(in[1].type)) return;
  replace_outside(in[1], [](int64_t divisor) { return divisor != 0; }, 1);
}

/// A remainder may be computed as a - q * b, which errs as if a were off by this.
Tensor dividend_error(const Application& op) {
  const double share = 8 * unit_roundoff(op.compute_type());
  const auto error = [&](double a, double b) {
    return std::isfinite(b) ? share * std::abs(a) + share * std::abs(b) : 0;
  };
  return map(error, spread_input(op, 0).center, spread_input(op, 1).center);
}

/// The remainder moves with the operands, and near either end of its range jumps to the other.
bool carry_remainder(const Application& op, Balls& out) {
  if (!is_real(out[0].type)) return carry_by_class(op, out);
  const Spread a = spread_input(op, 0);
  const Spread b = spread_input(op, 1);
  const auto shift = [](double x, double x_radius, double divisor, double radius) {
    if (radius == 0) return x_radius;
    const double least = std::abs(divisor) - radius;
    return least > 0 ? x_radius + ((std::abs(x) + x_radius) / least + 2) * radius : unbounded;
  };
  const Tensor blur = map(shift, a.center, a.radius, b.center, b.radius);
  const auto jumps = [&](double direction) {
    const auto jump = [&](double rest, double divisor, double reach) {
      const double size = std::abs(divisor);
      const bool is_outward = std::signbit(rest) == std::signbit(direction);
      const double gap = is_outward ? std::abs(rest) : size - std::abs(rest);
      return std::isfinite(size) && gap <= reach ? direction * size : 0;
    };
    return map(jump, out[0].center, b.center, blur);
  };
  const Tensor step = map([](double divisor) { return std::abs(divisor); }, b.center);
  set_outcomes(op, {step, jumps(-1), jumps(1)}, blur, out[0]);
  return true;
}

void open_zero_moduli(const Application& op, Balls& out) {
  free_where(out[0], map([](double b) { return b == 0; }, spread_input(op, 1).center));
}

/// Where the quotient or its product with the divisor leaves the type, a - q * b fails.
void open_extreme_quotients(const Application& op, Balls& out) {
  if (!is_real(out[0].type)) return;
  const double limit = traits(op.compute_type()).largest;
  const bool is_narrow = op.compute_type() != ElementType::f64;
  const auto is_extreme = [&](double a, double b) {
    return std::isfinite(a) && (std::abs(a / b) > limit / 2 || std::abs(a) + std::abs(b) >= limit ||
                                (is_narrow && is_extreme_divisor(b)));
  };
  free_where(out[0], map(is_extreme, spread_input(op, 0).center, spread_input(op, 1).center));
}

}  // namespace

RuleTable arithmetic_rules() {
  const Rules partial{.open_unspecified = open_integer_domain,
                      .open_conventions = open_integer_fractions};
  const Rules remainder{.jumps = Jumps::as_decision,
                        .open_inputs = open_zero_divisors,
                        .argument_error = dividend_error,
                        .carry = carry_remainder,
                        .open_unspecified = open_zero_moduli,
                        .open_conventions = open_extreme_quotients};
  return {
      {"Divide", {.open_inputs = open_zero_divisors, .open_conventions = open_extreme_divisors}},
      {"Erf", {.open_conventions = open_integer_fractions}},
      {"FloorMod", remainder},
      {"Log", partial},
      {"Mod", remainder},
      {"Power", partial},
      {"Sqrt", {.carry = carry_root, .open_unspecified = open_integer_domain}},
      {"SquaredDifference", {.model = squared_difference}},
  };
}

}  // namespace opref::judge
