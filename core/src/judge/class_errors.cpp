#include "src/judge/class_errors.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// What a function may miss by: ULPs of its result, and ULPs of its floor.
struct FunctionSlack {
  double ulps;
  double floor_ulps;
};

constexpr FunctionSlack wide_slack{8, 8};
constexpr FunctionSlack narrow_slack{2, 1};  ///< For 16-bit arithmetic, where ULPs are large.
constexpr double argument_roundings = 4;

/// The sum of absolute terms up to which no partial sum rounds; 0 if the data is not exact.
double exact_sum_limit(const Application& op, ElementType compute) {
  double term_grain = 1;
  for (size_t i = 0; i < op.in().size(); ++i) {
    if (!is_data(op.op(), i)) continue;
    if (op.in()[i].radius) return 0;
    term_grain *= grain(op.in()[i].center);
  }
  if (term_grain < least_normal(compute)) return 0;
  return std::min(term_grain / unit_roundoff(compute), traits(compute).largest);
}

/// What storing the intermediate results of a sum adds to its error. None is added unless the sum
/// of absolute terms exceeds what the type holds exactly, but any may underflow.
Tensor stored_steps_error(const Application& op, double steps, const Tensor& magnitude) {
  const ElementType stored = step_type(op);
  const double growth = std::expm1(2 * steps * std::log1p(unit_roundoff(stored)));
  const double limit = exact_sum_limit(op, stored);
  const double least = std::max(ulp(stored, 0), least_normal(op.compute_type()));
  return map(
      [&](double size, double reach) {
        return (size > limit ? growth * size : 0) + steps * least * reach;
      },
      magnitude, step_magnitudes(op));
}

Tensor term_counts(const Application& op, const Summation& how, const Ball& result) {
  return how.counts ? how.counts : filled(result.shape(), op.terms());
}

}  // namespace

ElementType step_type(const Application& op) {
  const ElementType declared = op.types()[0].element;
  const ElementType stored = op.profile().stored_as(declared);
  return traits(stored).precision < traits(declared).precision ? stored : declared;
}

Tensor step_magnitudes(const Application& op) {
  return op.on_data([](double x) { return std::max(std::abs(x), 1.0); });
}

double grain(const Tensor& values) {
  double least = unbounded;
  for (const double value : doubles(values)) {
    if (value == 0 || !std::isfinite(value)) continue;
    const auto bits = std::bit_cast<uint64_t>(std::abs(value));
    const double rest = bits << 12 == 0 ? 0 : std::bit_cast<double>(bits & (bits - 1));
    least = std::min(least, std::abs(value) - rest);
  }
  return least;
}

Tensor exact_error(const Application& op, const Ball& result) {
  const double ulps = op.op().type().slack.ulps;
  if (ulps == 0) return filled(result.shape(), 0);
  return map([&](double y) { return ulps * ulp(op.compute_type(), y); }, result.center);
}

double argument_roundoff(const Application& op) { return argument_roundings * op.roundoff(); }

Tensor evaluation_error(const Application& op, const Ball& result, double floor_factor) {
  const double u = op.roundoff();
  const auto scale = op.op().type().slack.scale;
  const FunctionSlack slack = traits(op.compute_type()).bits > 16 ? wide_slack : narrow_slack;
  const double floor = least_normal(op.compute_type());
  const auto bound = [&](double y, double x) {
    const double size = std::isfinite(x) ? floor_factor * scale(x) : 0;
    return 2 * u * slack.ulps * std::abs(y) + 2 * u * slack.floor_ulps * size + floor;
  };
  return map(bound, result.center, spread_to(result.shape(), op.in()[0].center));
}

Tensor function_error(const Application& op, const Ball& result, double floor_factor) {
  const auto nudged = [&](double factor) {
    return op.with_data([&](const Ball& ball, size_t index) {
      return index == 0 ? map([&](double x) { return x * factor; }, ball.center) : ball.center;
    })[0];
  };
  const auto bound = [](double error, double y, double below, double above) {
    // A nudge past the edge of the domain or range tells nothing.
    const auto shift = [&](double moved) { return std::isfinite(moved) ? std::abs(moved - y) : 0; };
    return error + std::max(shift(below), shift(above));
  };
  return map(bound, evaluation_error(op, result, floor_factor), result.center,
             nudged(1 - argument_roundoff(op)), nudged(1 + argument_roundoff(op)));
}

Tensor sum_error(const Application& op, const Ball& result, const Tensor& magnitude) {
  const ElementType compute = op.compute_type();
  const bool is_mean = op.op().accuracy() == Accuracy::mean;
  const double log_growth = std::log1p(op.roundoff());
  const double limit = exact_sum_limit(op, compute) / (is_mean ? op.terms() : 1);
  const double floor = least_normal(compute);
  const auto bound = [&](double y, double size, double terms) {
    if (size > limit) return std::expm1((terms + 2) * log_growth) * size + floor;
    return is_mean ? division_ulps * ulp(compute, y) : 0;
  };
  const Summation how = summation_of(op);
  Tensor error = map(bound, result.center, magnitude, term_counts(op, how, result));
  if (how.stored_steps == 0) return error;
  return map(std::plus{}, error, stored_steps_error(op, how.stored_steps, magnitude));
}

Tensor typical_sum_error(const Application& op, const Ball& result) {
  // A mean of squares has divided by the count once, and its terms' squares need it twice.
  const double divisor = op.op().accuracy() == Accuracy::mean ? op.terms() : 1;
  const double u = op.roundoff();
  const Summation how = summation_of(op);
  const double steps = how.stored_steps;
  const double stores = steps > 0 ? steps * std::pow(unit_roundoff(step_type(op)) / u, 2) : 0;
  const Application adding = how.plain ? Application(*how.plain, op.in(), op.profile()) : op;
  const auto typical = [&](double y, double squares, double terms) {
    return u * std::sqrt((terms + 2 + stores) * (y * y + squares / divisor));
  };
  return map(typical, result.center, adding.on_data([](double x) { return x * x; }),
             term_counts(op, how, result));
}

}  // namespace opref::judge
