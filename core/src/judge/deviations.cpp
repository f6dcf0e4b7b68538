#include "src/judge/deviations.h"

#include <algorithm>

#include "src/judge/edges.h"

namespace opref::judge {
namespace {

struct Span {
  double lowest = -unbounded;
  double highest = unbounded;
};

/// The values of a type that survive the op, through each type that it is computed as.
Span surviving_span(const Op& op, const Profile& profile, ElementType type) {
  if (is_float(type)) {
    const double largest = traits(profile.computed_as.at(type)).largest;
    return {-largest, largest};
  }
  Span span;
  while (is_integer(type) && profile.computed_as.contains(type)) {
    type = profile.computed_as.at(type);
    if (is_integer(type)) {
      span.lowest = std::max(span.lowest, static_cast<double>(lowest_integer(type)));
      span.highest = std::min(span.highest, static_cast<double>(highest_integer(type)));
    } else if (op.accuracy() != Accuracy::movement) {
      span.lowest = std::max(span.lowest, -1 / unit_roundoff(type));
      span.highest = std::min(span.highest, 1 / unit_roundoff(type));
    }
  }
  return span;
}

void free_outside(Ball& ball, const Tensor& values, Span span) {
  free_where(ball, map([&](double x) { return x < span.lowest || x > span.highest; }, values));
}

bool deviates(const Profile& profile, const Ball& ball) {
  return profile.computed_as.contains(ball.type);
}

}  // namespace

void open_deviating_inputs(const Op& op, const Profile& profile, Balls& in) {
  for (size_t i = 0; i < in.size(); ++i) {
    if (!deviates(profile, in[i]) || !is_data(op, i)) continue;
    free_outside(in[i], widened(in[i].center), surviving_span(op, profile, in[i].type));
  }
}

void open_deviating_outputs(const Application& op, Balls& out) {
  const Profile& profile = op.profile();
  const Accuracy accuracy = op.op().accuracy();
  Ball& y = out[0];
  if (accuracy == Accuracy::movement || y.center.size() == 0) return;
  if (profile.may_saturate_integers && is_integer(y.type) && accuracy != Accuracy::selection) {
    open_overflow(op, y);
  }
  if (!deviates(profile, y)) return;

  const Span span = surviving_span(op.op(), profile, y.type);
  free_outside(y, widened(y.center), span);
  if (accuracy == Accuracy::sum || accuracy == Accuracy::mean) {
    const double count = accuracy == Accuracy::mean ? op.terms() : 1;
    const Tensor magnitudes = op.on_data([](double x) { return std::abs(x); });
    free_outside(y, map([&](double size) { return size * count; }, magnitudes), span);
  }
}

}  // namespace opref::judge
