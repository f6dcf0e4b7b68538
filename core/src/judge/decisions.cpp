#include "src/judge/decisions.h"

#include <algorithm>

#include "src/judge/edges.h"
#include "src/judge/input_errors.h"

namespace opref::judge {
namespace {

/// Values that go with input `index`, in the shape of the result.
Tensor spread_like(const Application& op, size_t index, const Tensor& values) {
  const Shape shape = op.types()[0].shape.to_shape();
  if (index == 0 || values.shape() == shape) return spread_to(shape, values);
  return adding_like(op.op()).evaluate(Tensors{filled(shape, -0.0), widened(values)})[0];
}

}  // namespace

Spread spread_input(const Application& op, size_t index) {
  if (index >= op.in().size()) {
    const Tensor zeros = filled(op.types()[0].shape.to_shape(), 0);
    return {zeros, zeros};
  }
  const Ball& ball = op.in()[index];
  return {spread_like(op, index, ball.center), spread_like(op, index, finite_radius(ball))};
}

Outcomes outcomes_within(const Application& op, const Ball& result, const Tensor& reach,
                         const Tensor& step) {
  const auto offsets = [&](double sign) {
    const auto move = [&](double x, double by) { return std::isfinite(x) ? x + sign * by : x; };
    const Tensor moved = op.with_data([&](const Ball& ball, size_t index) {
      return index == 0 ? map(move, ball.center, reach) : ball.center;
    })[0];
    const auto offset = [&](double y, double z) {
      return std::copysign(distance(y, z), std::isnan(z - y) ? sign : z - y);
    };
    return map(offset, result.center, moved);
  };
  const Tensor below = offsets(-1);
  const Tensor above = offsets(1);
  return {step, map([](double a, double b) { return std::min({a, b, 0.0}); }, below, above),
          map([](double a, double b) { return std::max({a, b, 0.0}); }, below, above)};
}

void set_outcomes(const Application& op, const Outcomes& outcomes, const Tensor& blur,
                  Ball& result) {
  const auto jump = [](double least, double most) { return std::max(-least, most); };
  result.outcomes = outcomes;
  result.radius = map(jump, outcomes.least, outcomes.most);
  widen_by(result, blur);
  for (size_t i = 0; i < op.in().size(); ++i) {
    if (op.in()[i].radius) free_where(result, spread_like(op, i, nans_of(op.in()[i].radius)));
  }
}

}  // namespace opref::judge
