#include "src/judge/class_errors.h"

#include <algorithm>
#include <bit>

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
constexpr double division_ulps = 2.5;

/// The plugin's unit roundoff. In f64 the judge's own arithmetic errs as much, so that counts
/// twice.
double roundoff(const Application& op) {
  return unit_roundoff(op.compute_type()) * (op.compute_type() == ElementType::f64 ? 2 : 1);
}

/// The largest power of two that divides every finite element.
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

}  // namespace

Tensor exact_error(const Application& op, const Ball& result) {
  const double ulps = op.op().type().slack.ulps;
  if (ulps == 0) return filled(result.shape(), 0);
  return map([&](double y) { return ulps * ulp(op.compute_type(), y); }, result.center);
}

double argument_roundoff(const Application& op) { return argument_roundings * roundoff(op); }

Tensor evaluation_error(const Application& op, const Ball& result, double floor_factor) {
  const double u = roundoff(op);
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
  const bool is_mean = op.op().type().accuracy == Accuracy::mean;
  const double growth = std::expm1((op.terms() + 2) * std::log1p(roundoff(op)));
  const double limit = exact_sum_limit(op, compute) / (is_mean ? op.terms() : 1);
  const double floor = least_normal(compute);
  const auto bound = [&](double y, double size) {
    if (size > limit) return growth * size + floor;
    return is_mean ? division_ulps * ulp(compute, y) : 0;
  };
  return map(bound, result.center, magnitude);
}

Tensor typical_sum_error(const Application& op, const Ball& result) {
  const double terms = op.terms();
  // A mean of squares has divided by the count once, and its terms' squares need it twice.
  const double divisor = op.op().type().accuracy == Accuracy::mean ? terms : 1;
  const double u = roundoff(op);
  return map(
      [&](double y, double squares) {
        return u * std::sqrt((terms + 2) * (y * y + squares / divisor));
      },
      result.center, op.on_data([](double x) { return x * x; }));
}

}  // namespace opref::judge
