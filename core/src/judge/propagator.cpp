#include "src/judge/propagator.h"

#include <algorithm>

#include "opref/ops/conversions.h"
#include "opref/reference/codec.h"
#include "src/judge/class_errors.h"
#include "src/judge/decisions.h"
#include "src/judge/deviations.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// The error of keeping the ball's values in a float type, or wider.
Tensor rounding_error(const Ball& ball, ElementType type) {
  const double u = unit_roundoff(type);
  const double least = u * least_normal(type);
  const double largest = traits(type).largest * (1 + u / 2);
  const auto error = [&](double x, double radius, double stored) {
    if (radius == 0 && stored == x) return 0.0;
    const double size = std::abs(x) + radius;
    return size > largest ? unbounded : std::max(u * size, least);
  };
  return map(error, ball.center, ball.radius_or_zeros(), rounded(ball.center, type));
}

/// In f64 the center of a sum or product is itself rounded, so no edge can tell that it is inexact.
/// This covers that rounding and the plugin's, which may fall elsewhere in the chain.
Tensor hidden_rounding(const Application& op, const Ball& result) {
  const bool multiplies = family(op.op()) == "Multiply";
  const double sign = family(op.op()) == "Subtract" ? -1 : 1;
  const double share = 2 * op.roundoff();
  const auto error = [&](double y, double a, double b) {
    const bool is_exact =
        multiplies ? std::fma(a, b, -y) == 0 : y - a == sign * b && y - sign * b == a;
    return is_exact ? 0 : share * std::abs(y) + ulp(ElementType::f64, 0);
  };
  return map(error, result.center, spread_input(op, 0).center, spread_input(op, 1).center);
}

Tensor scaled(double share, const Tensor& sizes) {
  return map([&](double size) { return share * size; }, sizes);
}

bool is_open_decision(const Ball& ball) { return !is_real(ball.type) && is_in_doubt(ball); }

}  // namespace

void Propagator::allow_storage(Ball& ball) const {
  if (!is_float(ball.type)) return;
  const ElementType stored = allowance_.profile.stored_as(ball.type);
  widen_by(ball, rounding_error(ball, stored));
  if (!holds_all_of(ball.type, stored)) widen_by(ball, rounding_error(ball, ball.type));
  if (const double least = flushed_below(ball.type); least > 0) {
    widen_by(ball,
             map([&](double x) { return std::abs(x) < least ? std::abs(x) : 0; }, ball.center));
  }
}

double Propagator::flushed_below(ElementType type) const {
  const double by_convention =
      allowance_.latitude == Latitude::conventions ? least_normal(type) : 0;
  return std::max(flushing_limit(allowance_.profile, type), by_convention);
}

Ball Propagator::convert(const Application& op) const {
  const Ball& x = op.in()[0];
  const ElementType type = op.types()[0].element;
  // Skipping the rounding breaks a convention. Whoever reads the result allows for either.
  if (is_float(type) && allowance_.latitude == Latitude::conventions) {
    return {type, widened(x.center), x.radius};
  }
  Ball y = exactly(reference::converted(x.center, type));
  if (!x.radius) return y;
  if (is_integer(x.type) && is_integer(type)) {
    const auto lowest = static_cast<double>(lowest_integer(type));
    const auto highest = static_cast<double>(highest_integer(type));
    const auto unless_wrapped = [&](double value, double radius) {
      return radius > 0 && (value - radius < lowest || value + radius > highest) ? unbounded
                                                                                 : radius;
    };
    y.radius = map(unless_wrapped, widened(x.center), x.radius);
    return y;
  }
  const auto end = [&](double sign) {
    return rounded(map([&](double value, double radius) { return value + sign * radius; },
                       widened(x.center), x.radius),
                   type);
  };
  const auto reach = [&](double value, double low, double high, double given, double radius) {
    if (!(radius > 0)) return radius;
    if (type == ElementType::boolean) return std::abs(given) <= radius ? 1.0 : 0.0;
    if (low == high) return 0.0;
    return std::isfinite(high - low) ? std::max(high - value, value - low) : unbounded;
  };
  y.radius = map(reach, widened(y.center), end(-1), end(1), widened(x.center), x.radius);
  return y;
}

Balls Propagator::expand(const Application& op) {
  Balls in(op.in().begin(), op.in().end());
  const ElementType compute = allowance_.profile.compute_type(in[0].type);
  Allowance inner = allowance_;
  inner.folds = false;
  inner.is_model = true;
  if (!allowance_.stores_steps) {
    inner.profile.storage = ElementType::f32;
    for (Ball& ball : in) ball.type = is_float(ball.type) ? compute : ball.type;
  }
  Propagator steps(inner);
  Balls out = rules_for(op.op()).model(Formula(steps, op.op(), in[0].type), in);
  for (size_t i = 0; i < out.size(); ++i) {
    out[i].type = op.types()[i].element;
    if (is_real(out[i].type)) widen_by(out[i], rounding_error(out[i], compute));
  }
  lost_track_ = lost_track_ || steps.lost_track_;
  return out;
}

double Propagator::storage_roundoff(ElementType type) const {
  return std::max(unit_roundoff(type), unit_roundoff(allowance_.profile.stored_as(type)));
}

/// In a chain, a plugin may fuse or reorder the three basic operations.
void Propagator::allow_reordering(const Application& op, Ball& result) const {
  const bool adds = family(op.op()) == "Add" || family(op.op()) == "Subtract";
  if (!adds && family(op.op()) != "Multiply") return;
  if ((allowance_.folds || allowance_.is_model) && op.compute_type() == ElementType::f64) {
    widen_by(result, hidden_rounding(op, result));
  }
  if (!allowance_.folds || !adds) return;
  const double share = 2 * unit_roundoff(op.compute_type()) + storage_roundoff(result.type);
  const Application sum(adding_like(op.op()), op.in(), op.profile());
  widen_by(result, scaled(share, on_largest_sizes(sum)));
}

void Propagator::allow_own_error(const Application& op, Ball& result) const {
  if (const auto own = rules_for(op.op()).own_error) return widen_by(result, own(op, result));
  switch (op.op().accuracy()) {
    case Accuracy::movement:
    case Accuracy::selection: break;
    case Accuracy::exact:
      widen_by(result, exact_error(op, result));
      allow_reordering(op, result);
      break;
    case Accuracy::function: widen_by(result, function_error(op, result)); break;
    case Accuracy::sum:
    case Accuracy::mean: {
      const Tensor magnitude = on_largest_sizes(op);
      // Each product and each partial sum may be flushed.
      const double flushed = 2 * op.terms() * flushed_below(op.compute_type());
      widen_by(result, map([&](double error) { return error > 0 ? error + flushed : 0; },
                           sum_error(op, result, magnitude)));
      if (allowance_.folds) widen_by(result, scaled(2 * storage_roundoff(result.type), magnitude));
      break;
    }
    case Accuracy::composite: throw std::logic_error("a composite has no error model");
  }
}

/// The results with their radii, before any edge is opened.
Balls Propagator::bounded(const Application& op) {
  if (op.op().as<v1::Convert>() != nullptr) return {convert(op)};
  Balls out = op.centers();
  if (const auto bound = rules_for(op.op()).bound) {
    lost_track_ = !bound(op, allowance_.latitude, out) || lost_track_;
    return out;
  }
  lost_track_ = !carry_input_errors(op, out) || lost_track_;
  if (is_float(out[0].type)) allow_own_error(op, out[0]);
  return out;
}

Balls Propagator::apply(const Op& op, Balls in) {
  if (const auto* branches = op.as<v8::If>()) {
    Balls out = run_branch(*branches, in);
    lost_track_ = lost_track_ || (in[0].radius && doubles(in[0].radius)[0] != 0);
    return out;
  }
  const auto choose = family(op) == "Result" ? in[0].choose : nullptr;
  for (Ball& ball : in) ball.choose = nullptr;
  if (op.accuracy() != Accuracy::movement) {
    for (Ball& ball : in) allow_storage(ball);
  }
  const Rules& rules = rules_for(op);
  if (rules.open_inputs != nullptr) rules.open_inputs(op, in);
  open_deviating_inputs(op, allowance_.profile, in);
  allow_argument_error(op, allowance_.profile, in);
  const Application application(op, in, allowance_.profile);
  if (rules.model != nullptr && is_real(in[0].type)) return expand(application);

  Balls out = bounded(application);
  open_outputs(application, allowance_.latitude, out);
  open_deviating_outputs(application, out);
  decided_blindly_ = decided_blindly_ || (std::ranges::any_of(out, is_open_decision) &&
                                          std::ranges::any_of(in, is_outgrown));
  if (choose) out[0].choose = choose;
  return out;
}

}  // namespace opref::judge
