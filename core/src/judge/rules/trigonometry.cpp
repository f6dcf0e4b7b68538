// The circular and hyperbolic functions and their inverses.

#include <algorithm>
#include <functional>

#include "src/judge/class_errors.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// How far a periodic function can move from `y` when its angle moves by up to `radius`. The ends
/// of that interval cannot tell: a crest or a pole may lie between them.
using Swing = double (*)(double y, double radius);

/// Taylor's bound: the slope is sqrt(1 - y^2), and the curvature at most 1.
double wave_swing(double y, double radius) {
  const double slope = std::sqrt(std::max(1 - y * y, 0.0));
  return std::fmin(radius * (slope + radius / 2), 1 + std::abs(y));
}

double tangent_swing(double y, double radius) {
  const double slope = std::abs(y);
  if (radius >= std::atan2(1, slope)) return unbounded;  // The distance to the pole.
  const double step = std::tan(radius);
  return step * (1 + slope * slope) / (1 - slope * step);
}

template <Swing swing>
bool carry_angle(const Application& op, Balls& out) {
  if (!is_real(out[0].type)) return carry_by_class(op, out);
  const auto spread = [](double y, double radius) {
    if (std::isinf(radius)) return unbounded;  // The angle may have overflowed, which gives NaN.
    return std::isnan(y) ? 0 : swing(y, radius);
  };
  set_spread(op, map(spread, out[0].center, finite_radius(op.in()[0])), out);
  return true;
}

/// An angle is huge if its roundings can move it by more radians than this. To allow for them
/// would leave no verdict, so the exact angle's result passes, and what they reach differs.
constexpr double widest_blur = 0x1p-6;

/// What the roundings of either the huge angles or the others can do.
template <Swing swing>
Tensor blur_error(const Application& op, const Ball& result, bool of_huge_angles) {
  const double share = argument_roundoff(op);
  const auto error = [&](double y, double x) {
    const double blur = share * std::abs(x);
    return (blur > widest_blur) == of_huge_angles ? swing(y, blur) : 0;
  };
  return map(error, result.center, op.in()[0].center);
}

template <Swing swing>
Tensor periodic_error(const Application& op, const Ball& result) {
  return map(std::plus{}, evaluation_error(op, result), blur_error<swing>(op, result, false));
}

void open_wave(const Application& op, Balls& out) {
  if (!is_real(out[0].type)) return open_integer_fractions(op, out);
  widen_by(out[0], blur_error<wave_swing>(op, out[0], true));
}

void open_tangent(const Application& op, Balls& out) {
  if (is_real(out[0].type)) widen_by(out[0], blur_error<tangent_swing>(op, out[0], true));
}

/// Frees the integer results that their type does not hold. Double does not hold every 64-bit
/// angle, so the op itself tells, in i64.
void open_saturated_periodic(const Application& op, Balls& out) {
  if (!is_integer(out[0].type)) return;
  Types wide = op.types();
  wide[0].element = ElementType::i64;
  const Tensor nearest = op.op().evaluate_as(Tensors{op.in()[0].center}, wide)[0];
  free_where(out[0], outside_type(widened(nearest), out[0].type));
}

/// Frees the integer results that do not exist, or that their type does not hold.
void open_saturated(const Application& op, Balls& out) {
  if (!is_integer(out[0].type)) return;
  const Tensor real = op.on_data([](double x) { return x; });
  free_where(out[0], outside_type(map([](double y) { return std::round(y); }, real), out[0].type));
}

}  // namespace

RuleTable trigonometry_rules() {
  const Rules wave{.carry = carry_angle<wave_swing>,
                   .own_error = periodic_error<wave_swing>,
                   .open_unspecified = open_saturated_periodic,
                   .open_conventions = open_wave};
  const Rules tangent{.carry = carry_angle<tangent_swing>,
                      .own_error = periodic_error<tangent_swing>,
                      .open_unspecified = open_saturated_periodic,
                      .open_conventions = open_tangent};
  const Rules aperiodic{.open_unspecified = open_saturated,
                        .open_conventions = open_integer_fractions};
  return {
      {"Sin", wave},
      {"Cos", wave},
      {"Tan", tangent},
      {"Asin", aperiodic},
      {"Acos", aperiodic},
      {"Atan", aperiodic},
      {"Sinh", aperiodic},
      {"Cosh", aperiodic},
      {"Asinh", aperiodic},
      {"Acosh", aperiodic},
      {"Atanh", {.saturates = true}},
  };
}

}  // namespace opref::judge
