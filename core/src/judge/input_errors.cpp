#include "src/judge/input_errors.h"

#include <algorithm>

#include "src/judge/rules.h"

namespace opref::judge {
namespace {

bool has_radius(const Ball& ball) { return static_cast<bool>(ball.radius); }

bool is_pairwise(const Application& op) {
  return op.in().size() == 2 &&
         std::ranges::count(op.op().type().attributes, "auto_broadcast", &AttributeInfo::name) == 1;
}

/// The result with zero for each element of one input that could be zero.
Tensor at_zero(const Application& op, size_t input) {
  return op.with_data([&](const Ball& ball, size_t index) {
    const auto probe = [&](double x, double radius) {
      return index == input && radius > 0 && std::abs(x) <= radius ? 0 : x;
    };
    return map(probe, widened(ball.center), finite_radius(ball));
  })[0];
}

/// 1 where the operands of a comparison are too close for it to be decided.
Tensor undecided_comparisons(const Application& op) {
  const Tensor gaps = added_pairwise(op, [](const Ball& ball, size_t index) {
    return map([&](double x) { return index == 0 ? x : -x; }, widened(ball.center));
  });
  const Tensor reach =
      added_pairwise(op, [](const Ball& ball, size_t /*index*/) { return finite_radius(ball); });
  return map(
      [](double gap, double radius) {
        return std::isinf(radius) || (radius > 0 && std::abs(gap) <= radius);
      },
      gaps, reach);
}

Tensor spread_of(const Application& op, const Ball& out) {
  const Accuracy accuracy = op.op().accuracy();
  if (is_real(out.type)) {
    const bool is_linear = accuracy == Accuracy::sum || accuracy == Accuracy::mean;
    return is_linear ? product_spread(op) : corner_spread(op, out.center);
  }
  const ElementType type = op.in()[0].type;
  if (out.type == ElementType::boolean && (is_real(type) || is_integer(type)) && is_pairwise(op)) {
    return undecided_comparisons(op);
  }
  const double open = out.type == ElementType::boolean ? 1 : unbounded;
  return map([&](double reached) { return reached != 0 ? open : 0; },
             reached_by(op, [](double radius) { return radius > 0; }));
}

/// Moves where the data can land, as the op moves the data.
void move_outcomes(const Application& op, Balls& out) {
  const auto has_outcomes = [](const Ball& ball) { return static_cast<bool>(ball.outcomes.step); };
  if (std::ranges::none_of(op.in(), has_outcomes)) return;
  for (const auto part : {&Outcomes::step, &Outcomes::least, &Outcomes::most}) {
    const Tensors moved = op.with_data([&](const Ball& ball, size_t /*index*/) {
      return has_outcomes(ball) ? ball.outcomes.*part : filled(ball.shape(), 0);
    });
    for (size_t i = 0; i < out.size(); ++i) out[i].outcomes.*part = moved[i];
  }
}

}  // namespace

void allow_argument_error(const Op& op, const Profile& profile, Balls& in) {
  const auto own = rules_for(op).argument_error;
  if (own == nullptr || !is_real(in[0].type)) return;
  const Tensor error = own(Application(op, in, profile));
  in[0] = {in[0].type, spread_to(error.shape(), in[0].center),
           spread_to(error.shape(), in[0].radius_or_zeros())};
  widen_by(in[0], error);
}

bool any_radius(const Ball& ball, bool (*holds)(double)) {
  return ball.radius && std::ranges::any_of(doubles(ball.radius), holds);
}

bool is_in_doubt(const Ball& ball) {
  return any_radius(ball, [](double radius) { return radius != 0; });
}

bool is_outgrown(const Ball& ball) {
  if (!is_real(ball.type) || !ball.radius) return false;
  const double typical = root_mean_square(ball.center);
  return std::ranges::any_of(doubles(ball.radius), [&](double radius) { return radius > typical; });
}

Tensor finite_radius(const Ball& ball) {
  return map([](double radius) { return is_free(radius) ? 0 : radius; }, ball.radius_or_zeros());
}

double distance(double a, double b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
  return std::isnan(a - b) ? unbounded : std::abs(a - b);
}

bool could_be_zero_or_not(const Ball& ball) {
  const Tensor open =
      map([](double x, double radius) { return radius != 0 && !(std::abs(x) > radius); },
          widened(ball.center), ball.radius_or_zeros());
  return std::ranges::count(doubles(open), 1) > 0;
}

Op adding_like(const Op& op) {
  Attributes attributes = op.attributes();
  std::erase_if(attributes,
                [](const auto& item) { return !item.first.starts_with("auto_broadcast"); });
  return make_op("Add-1", attributes);
}

Tensor added_pairwise(const Application& op, FunctionRef<Tensor(const Ball&, size_t)> function) {
  return adding_like(op.op()).evaluate(
      Tensors{function(op.in()[0], 0), function(op.in()[1], 1)})[0];
}

Tensor reached_by(const Application& op, bool (*holds)(double)) {
  const auto marked = [&](const Ball& ball, size_t /*index*/) {
    return map([&](double radius) { return holds(radius) ? anything : 2; }, ball.radius_or_zeros());
  };
  const Tensor traced = is_pairwise(op) ? added_pairwise(op, marked) : op.with_data(marked)[0];
  return map([](double value) { return std::isnan(value); }, traced);
}

Tensor corner_spread(const Application& op, const Tensor& center) {
  unsigned varied = 0;
  for (size_t i = 0; i < op.in().size(); ++i) varied |= has_radius(op.in()[i]) ? 1U << i : 0;
  Tensor spread = filled(center.shape(), 0);
  const auto reach = [&](const Tensor& moved) {
    spread = map([](double so_far, double y, double z) { return std::max(so_far, distance(y, z)); },
                 spread, center, moved);
  };
  for (unsigned corner = 0; corner <= varied; ++corner) {
    if ((corner & ~varied) != 0) continue;
    const Tensor moved = op.with_data([&](const Ball& ball, size_t index) {
      const double sign = (corner >> index & 1) != 0 ? 1 : -1;
      return map([&](double x, double radius) { return radius == 0 ? x : x + sign * radius; },
                 widened(ball.center), finite_radius(ball));
    })[0];
    reach(moved);
  }
  // A pole, as of Divide or Power, hides between the corners where an input could be zero.
  for (size_t i = 0; i < op.in().size(); ++i) {
    if (!has_radius(op.in()[i]) || !could_be_zero_or_not(op.in()[i])) continue;
    reach(at_zero(op, i));
  }
  return spread;
}

Tensor on_largest_sizes(const Application& op) {
  return op.with_data([](const Ball& ball, size_t /*index*/) {
    return map([](double x, double radius) { return std::abs(x) + radius; }, ball.center,
               finite_radius(ball));
  })[0];
}

Tensor product_spread(const Application& op) {
  return map(distance, on_largest_sizes(op), op.on_data([](double x) { return std::abs(x); }));
}

bool has_exact_controls(const Application& op) {
  for (size_t i = 0; i < op.in().size(); ++i) {
    if (!is_data(op.op(), i) && is_in_doubt(op.in()[i])) return false;
  }
  return true;
}

void move_radii(const Application& op, Balls& out) {
  const Tensors moved =
      op.with_data([](const Ball& ball, size_t /*index*/) { return ball.radius_or_zeros(); });
  for (size_t i = 0; i < out.size(); ++i) out[i].radius = moved[i];
  move_outcomes(op, out);
}

void carry_steering(const Tensor& doubt, Ball& out) {
  out.radius = map([](double own, double radius) { return radius > 0 ? unbounded : own + radius; },
                   out.radius_or_zeros(), spread_to(out.shape(), doubt));
}

void set_spread(const Application& op, const Tensor& spread, Balls& out) {
  out[0].radius = spread;
  if (std::ranges::any_of(op.in(), [](const Ball& ball) { return any_radius(ball, is_free); })) {
    free_where(out[0], reached_by(op, is_free));
  }
  // A second output says where the first was found, which any doubt can change.
  for (Ball& indices : std::span(out).subspan(1)) {
    indices.radius =
        map([](double radius) { return radius > 0 ? unbounded : radius; }, out[0].radius);
  }
}

bool carry_by_class(const Application& op, Balls& out) {
  if (op.op().accuracy() == Accuracy::movement) {
    move_radii(op, out);
    return has_exact_controls(op);
  }
  if (!has_exact_controls(op)) return false;
  set_spread(op, spread_of(op, out[0]), out);
  return true;
}

bool carry_input_errors(const Application& op, Balls& out) {
  if (std::ranges::none_of(op.in(), has_radius)) return true;
  const auto own = rules_for(op.op()).carry;
  return own != nullptr ? own(op, out) : carry_by_class(op, out);
}

}  // namespace opref::judge
