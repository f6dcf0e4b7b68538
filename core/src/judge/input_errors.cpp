#include "src/judge/input_errors.h"

#include <algorithm>

#include "opref/reference/codec.h"

namespace opref::judge {
namespace {

bool has_radius(const Ball& ball) { return static_cast<bool>(ball.radius); }

bool any_radius(const Ball& ball, bool (*holds)(double)) {
  return ball.radius && std::ranges::any_of(doubles(ball.radius), holds);
}

bool is_free(double radius) { return std::isnan(radius); }

/// The radius, with zero for the elements that may be anything: those are tracked apart.
Tensor finite_radius(const Ball& ball) {
  return map([](double radius) { return is_free(radius) ? 0 : radius; }, ball.radius_or_zeros());
}

/// `function` of each of two operands, added up where the op's broadcasting pairs them.
Tensor added_pairwise(const Application& op, FunctionRef<Tensor(const Ball&, size_t)> function) {
  Attributes attributes = op.op().attributes();
  std::erase_if(attributes,
                [](const auto& item) { return !item.first.starts_with("auto_broadcast"); });
  return make_op("Add-1", attributes)
      .evaluate(Tensors{function(op.in()[0], 0), function(op.in()[1], 1)})[0];
}

bool is_pairwise(const Application& op) {
  return op.in().size() == 2 &&
         std::ranges::count(op.op().type().attributes, "auto_broadcast", &AttributeInfo::name) == 1;
}

/// Marks the outputs that read an element whose radius `holds`. NaN finds them: every op spreads
/// it.
Tensor reached_by(const Application& op, bool (*holds)(double)) {
  const auto marked = [&](const Ball& ball, size_t /*index*/) {
    return map([&](double radius) { return holds(radius) ? anything : 2; }, ball.radius_or_zeros());
  };
  const Tensor traced = is_pairwise(op) ? added_pairwise(op, marked) : op.with_data(marked)[0];
  return map([](double value) { return std::isnan(value); }, traced);
}

double distance(double a, double b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
  return std::isnan(a - b) ? unbounded : std::abs(a - b);
}

bool could_be_zero_or_not(const Ball& ball) {
  const Tensor open =
      map([](double x, double radius) { return radius != 0 && !(std::abs(x) > radius); },
          widened(ball.center), ball.radius);
  return std::ranges::count(doubles(open), 1) > 0;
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

/// How far the result moves at the corners of the inputs' intervals. That is the farthest it can
/// move if the op is monotonic in each input, and near enough for smooth functions.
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
      // A root is taken of sums of squares, which no rounding makes negative.
      const bool stays_positive = family(op.op()) == "Sqrt";
      return map(
          [&](double x, double radius) {
            if (radius == 0) return x;
            return stays_positive && x >= 0 ? std::max(x + sign * radius, 0.0) : x + sign * radius;
          },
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

/// For an op that is linear in each input, such as a sum of products.
Tensor product_spread(const Application& op) {
  const Tensor outer = op.with_data([](const Ball& ball, size_t /*index*/) {
    return map([](double x, double radius) { return std::abs(x) + radius; }, ball.center,
               finite_radius(ball));
  })[0];
  return map(distance, outer, op.on_data([](double x) { return std::abs(x); }));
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
  const Accuracy accuracy = op.op().type().accuracy;
  if (is_real(out.type)) {
    const bool is_linear =
        accuracy == Accuracy::sum || accuracy == Accuracy::mean || family(op.op()) == "ReduceProd";
    return is_linear ? product_spread(op) : corner_spread(op, out.center);
  }
  if (out.type == ElementType::boolean && is_real(op.in()[0].type) && is_pairwise(op)) {
    return undecided_comparisons(op);
  }
  const double open = out.type == ElementType::boolean ? 1 : unbounded;
  return map([&](double reached) { return reached != 0 ? open : 0; },
             reached_by(op, [](double radius) { return radius > 0; }));
}

/// Where the condition is open, either value can be chosen.
void carry_open_condition(const Application& select, Ball& out) {
  Balls flipped(select.in().begin(), select.in().end());
  const Tensor doubt = flipped[0].radius;
  flipped[0] = exactly(
      reference::converted(map([](double x, double radius) { return (x != 0) != (radius != 0); },
                               widened(flipped[0].center), doubt),
                           ElementType::boolean));
  const Application other(select.op(), flipped, select.profile());
  const auto radii = [](const Ball& ball, size_t /*index*/) { return ball.radius_or_zeros(); };
  out.radius = map(
      [](double y, double own, double z, double radius) {
        return y == z ? own + (radius == own ? 0 : radius) : own + distance(y, z) + radius;
      },
      widened(out.center), out.radius_or_zeros(), widened(other.centers()[0].center),
      other.with_data(radii)[0]);
}

/// Where an index is open, so is what it picks.
void carry_open_indices(const Application& gather, Ball& out) {
  const Ball& indices = gather.in()[1];
  Tensor doubt = indices.radius;
  if (family(gather.op()) == "Gather") {
    // Gather-8 answers an index outside the axis with zeros, which shows where it lands.
    Tensors in{
        filled(gather.in()[0].shape(), 1),
        reference::converted(map([](double radius) { return radius != 0 ? unbounded : 0; }, doubt),
                             ElementType::i64),
        gather.in()[2].center};
    const double open =
        any_radius(indices, [](double radius) { return radius > 0; }) ? unbounded : anything;
    doubt = map([&](double one) { return one == 0 ? open : 0; },
                make_op("Gather-8", gather.op().attributes()).evaluate(in)[0]);
  }
  out.radius = map([](double own, double radius) { return radius > 0 ? unbounded : own + radius; },
                   out.radius_or_zeros(), doubt);
}

bool move_radii(const Application& op, Balls& out) {
  const Tensors moved =
      op.with_data([](const Ball& ball, size_t /*index*/) { return ball.radius_or_zeros(); });
  for (size_t i = 0; i < out.size(); ++i) out[i].radius = moved[i];
  for (size_t i = 0; i < op.in().size(); ++i) {
    if (is_data(op.op(), i) || !has_radius(op.in()[i])) continue;
    if (family(op.op()) == "Select") {
      carry_open_condition(op, out[0]);
    } else if (i == 1 && (family(op.op()) == "Gather" || family(op.op()) == "GatherElements")) {
      carry_open_indices(op, out[0]);
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace

bool carry_input_errors(const Application& op, Balls& out) {
  if (std::ranges::none_of(op.in(), has_radius) || family(op.op()) == "ShapeOf") return true;
  if (family(op.op()) == "NonZero") return !could_be_zero_or_not(op.in()[0]);
  if (op.op().type().accuracy == Accuracy::movement) return move_radii(op, out);
  for (size_t i = 0; i < op.in().size(); ++i) {
    const bool sets_shape = !is_data(op.op(), i) || family(op.op()) == "Range";
    if (sets_shape && any_radius(op.in()[i], [](double radius) { return radius != 0; })) {
      return false;
    }
  }
  out[0].radius = spread_of(op, out[0]);
  if (std::ranges::any_of(op.in(), [](const Ball& ball) { return any_radius(ball, is_free); })) {
    free_where(out[0], reached_by(op, is_free));
  }
  // A second output says where the first was found, which any doubt can change.
  for (Ball& indices : std::span(out).subspan(1)) {
    indices.radius =
        map([](double radius) { return radius > 0 ? unbounded : radius; }, out[0].radius);
  }
  return true;
}

}  // namespace opref::judge
