// FakeQuantize and FakeConvert.

#include "opref/ops/quantization.h"

#include <algorithm>
#include <functional>

#include "src/judge/decisions.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// What the few steps on either side of a decision may lose, in roundoffs.
constexpr double step_roundings = 8;

double steps_of(const Application& op) {
  return static_cast<double>(op.op().get<int64_t>("levels") - 1);
}

/// `function` of the centers of some inputs, for each element of the result.
Tensor of_inputs(const auto& function, const Application& op, auto... indices) {
  return map(function, spread_input(op, indices).center...);
}

/// A range of no width is a plain comparison.
Tensor level_error(const Application& op) {
  const double share = step_roundings * unit_roundoff(op.compute_type());
  const auto error = [&](double x, double low, double high) {
    return low == high ? 0 : share * std::abs(x) + share * std::abs(low);
  };
  return of_inputs(error, op, 0, 1, 2);
}

bool carry_levels(const Application& op, Balls& out) {
  const Spread x = spread_input(op, 0);
  const Spread low = spread_input(op, 1);
  const Spread high = spread_input(op, 2);
  const Spread out_low = spread_input(op, 3);
  const Spread out_high = spread_input(op, 4);
  const auto greater = [](double a, double b) { return std::max(a, b); };
  // Moving the limits by some amount moves each threshold by no more.
  const Tensor limit_radius = map(greater, low.radius, high.radius);
  const Tensor reach = map(std::plus{}, x.radius, limit_radius);
  const double steps = steps_of(op);
  const Tensor step = map([&](double a, double b) { return std::abs(b / steps - a / steps); },
                          out_low.center, out_high.center);
  Outcomes outcomes = outcomes_within(op, out[0], reach, step);

  // At either end of an inverted range, the result jumps across all levels.
  const auto is_at_end = [](double value, double by, double from, double to, double radius) {
    const double gap = std::min(std::abs(value - from), std::abs(value - to));
    return to - from < 2 * radius && by > 0 && gap <= by;
  };
  const Tensor at_end = map(is_at_end, x.center, reach, low.center, high.center, limit_radius);
  const auto widen = [&](Tensor& offsets, double sign) {
    const auto farthest = [&](double offset, double jumps, double y, double a, double b) {
      return jumps != 0 ? sign * std::max({sign * (a - y), sign * (b - y), 0.0}) : offset;
    };
    offsets = map(farthest, offsets, at_end, out[0].center, out_low.center, out_high.center);
  };
  widen(outcomes.least, -1);
  widen(outcomes.most, 1);
  set_outcomes(op, outcomes, map(greater, out_low.radius, out_high.radius), out[0]);
  return true;
}

/// Of level * step + output_low, where the step may be subnormal.
Tensor dequantizing_error(const Application& op, const Ball& /*result*/) {
  const double u = unit_roundoff(op.compute_type());
  const double floor = (1 + steps_of(op) * u) * least_normal(op.compute_type());
  const auto error = [&](double low, double high) {
    return step_roundings * u * std::abs(low) + step_roundings * u * std::abs(high) + floor;
  };
  return of_inputs(error, op, 3, 4);
}

void open_special_limits(const Application& op, Balls& out) {
  const auto is_special = [](auto... limits) { return !(std::isfinite(limits) && ...); };
  free_where(out[0], of_inputs(is_special, op, 1, 2, 3, 4));
}

/// Plugins clip NaN, and fold each range into a scale that must fit their type.
void open_extreme_ranges(const Application& op, Balls& out) {
  const double steps = steps_of(op);
  const double largest = traits(op.compute_type()).largest / 2;
  const auto is_extreme = [&](double x, double low, double high, double out_low, double out_high) {
    const double width = std::abs(high - low);
    return std::isnan(x) || width > largest / 2 || (width > 0 && steps / width > largest) ||
           std::abs(out_low) + std::abs(out_high) > largest;
  };
  free_where(out[0], of_inputs(is_extreme, op, 0, 1, 2, 3, 4));
}

/// The other level of a tie is within a plugin's bound, but is not the convention's.
std::optional<Objection> check_ties(const Application& op, Inputs out) {
  if (std::ranges::any_of(op.in(), is_in_doubt)) return std::nullopt;
  const double steps = steps_of(op);
  const auto is_tie = [&](double x, double low, double high) {
    const double position = (x - low) * steps / (high - low);
    return 0 < position && position < steps && position - std::floor(position) == 0.5 &&
           std::fma(position, high - low, low * steps) == x * steps;
  };
  const auto step = [&](double low, double high) { return std::abs(high - low) / steps; };
  const Ball even = op.centers()[0];
  const auto is_other = [&](double tie, double apart, double y, double actual) {
    const double rounding = ulp(even.type, y) + ulp(op.profile().stored_as(even.type), y);
    return tie != 0 && std::abs(actual - y) > apart / 2 + rounding;
  };
  const Tensor others = map(is_other, of_inputs(is_tie, op, 0, 1, 2), of_inputs(step, op, 3, 4),
                            even.center, widened(out[0]));
  const int64_t first = std::ranges::find(doubles(others), 1) - doubles(others).begin();
  if (first == others.size()) return std::nullopt;
  return Objection{0, first, "a tie goes to the even level", /*is_convention=*/true};
}

/// FakeConvert's steps are tensors of the op's own type, or of the one that it is stored as.
double step_roundoff(const Application& op) {
  const ElementType type = op.types()[0].element;
  return std::max(unit_roundoff(type), unit_roundoff(op.profile().stored_as(type)));
}

/// Of x * scale - shift, in terms of x. There is none if both steps are exact.
Tensor scaling_error(const Application& op) {
  const ElementType type = op.types()[0].element;
  const auto is_stored = [&](const Tensor& values) {
    return map(std::equal_to{}, values,
               rounded(rounded(values, op.profile().stored_as(type)), type));
  };
  const Tensor scale = spread_input(op, 1).center;
  const Tensor shift = spread_input(op, 2).center;
  const Tensor product = map(std::multiplies{}, op.in()[0].center, scale);
  const double u = step_roundoff(op);
  const auto error = [&](double p, double s, double h, double p_fits, double difference_fits) {
    const double difference = p - h;
    const bool is_exact =
        p_fits != 0 && difference_fits != 0 && p - difference == h && difference + h == p;
    const double size = (std::abs(p) + std::abs(h) + least_normal(type)) / std::abs(s);
    return is_exact || !std::isfinite(size) ? 0 : 2 * u * size;
  };
  return map(error, product, scale, shift, is_stored(product),
             is_stored(map(std::minus{}, product, shift)));
}

bool carry_f8_values(const Application& op, Balls& out) {
  const Spread x = spread_input(op, 0);
  const Spread scale = spread_input(op, 1);
  const Spread shift = spread_input(op, 2);
  // How far the radii of scale and shift move (v + shift) / scale, where that is `size`.
  const auto moved = [](double size, double s, double s_radius, double h_radius) {
    if (s_radius == 0 && h_radius == 0) return 0.0;
    const double least = std::abs(s) - s_radius;
    return least > 0 && !std::isnan(size) ? (std::abs(size) * s_radius + h_radius) / least
                                          : unbounded;
  };
  const Tensor reach =
      map(std::plus{}, x.radius, map(moved, x.center, scale.center, scale.radius, shift.radius));
  const ElementType type = op.op().as<v13::FakeConvert>()->imitated_type();
  const auto finest_step = [&](double value, double by, double s, double h) {
    return ulp(type, std::fmax(std::abs(value * s - h) - by * std::abs(s), 0)) / std::abs(s);
  };
  const Outcomes outcomes = outcomes_within(
      op, out[0], reach, map(finest_step, x.center, reach, scale.center, shift.center));
  const Tensor sizes =
      map([](double y, double least, double most) { return std::abs(y) + most - least; },
          out[0].center, outcomes.least, outcomes.most);
  set_outcomes(op, outcomes, map(moved, sizes, scale.center, scale.radius, shift.radius), out[0]);
  return true;
}

/// Of (v + shift) / scale, at the farthest outcome.
Tensor unscaling_error(const Application& op, const Ball& result) {
  const double quotient = step_roundings * unit_roundoff(op.compute_type());
  const double sum = step_roundoff(op);
  const auto error = [&](double y, double radius, double shift) {
    return (quotient + (shift != 0 ? sum : 0)) * (std::abs(y) + (radius > 0 ? radius : 0));
  };
  return map(error, result.center, result.radius_or_zeros(), spread_input(op, 2).center);
}

void open_special_scales(const Application& op, Balls& out) {
  const auto is_special = [](double scale, double shift) {
    return scale == 0 || !std::isfinite(scale) || !std::isfinite(shift);
  };
  free_where(out[0], of_inputs(is_special, op, 1, 2));
}

void open_extreme_scales(const Application& op, Balls& out) {
  free_where(out[0], of_inputs(is_extreme_divisor, op, 1));
}

}  // namespace

RuleTable quantization_rules() {
  return {
      {"FakeConvert",
       {.jumps = Jumps::as_decision,
        .argument_error = scaling_error,
        .carry = carry_f8_values,
        .own_error = unscaling_error,
        .open_unspecified = open_special_scales,
        .open_conventions = open_extreme_scales}},
      {"FakeQuantize",
       {.jumps = Jumps::as_decision,
        .argument_error = level_error,
        .carry = carry_levels,
        .own_error = dequantizing_error,
        .open_unspecified = open_special_limits,
        .open_conventions = open_extreme_ranges,
        .check = check_ties}},
  };
}

}  // namespace opref::judge
