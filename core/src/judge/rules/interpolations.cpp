// Interpolate.

#include "opref/ops/interpolations.h"

#include <algorithm>
#include <numeric>

#include "src/judge/input_errors.h"
#include "src/judge/rules.h"
#include "src/judge/samples.h"

namespace opref::judge {
namespace {

using reference::Filter;
using reference::Footprint;
using reference::Interpolation;
using reference::ResizedAxis;

Interpolation plan_of(const Application& op) {
  Tensors in;
  for (const Ball& ball : op.in()) in.push_back(ball.center);
  const Shape shape = op.types()[0].shape.to_shape();
  if (const auto* first = op.op().as<v1::Interpolate>()) return first->plan(in, shape);
  if (const auto* fourth = op.op().as<v4::Interpolate>()) return fourth->plan(in, shape);
  return op.op().as<v11::Interpolate>()->plan(in, shape);
}

/// The input that gives the extents.
size_t target_port(const Op& op) {
  const auto* fourth = op.as<v4::Interpolate>();
  return fourth != nullptr && fourth->shape_calculation_mode == ShapeCalculation::scales ? 2 : 1;
}

size_t axes_port(const Op& op) { return op.as<v4::Interpolate>() != nullptr ? 3 : 2; }

/// Whether the output has its shape wherever the other inputs lie in their balls.
bool has_certain_shape(const Application& op) {
  const size_t axes = axes_port(op.op());
  if (axes < op.in().size() && is_in_doubt(op.in()[axes])) return false;
  const size_t port = target_port(op.op());
  const Ball& target = op.in()[port];
  if (!is_in_doubt(target)) return true;
  if (!is_real(target.type)) return false;
  const auto keeps_shape = [&](auto move) {
    std::vector<Operand> operands = operands_of(op.in());
    operands[port].value = map(move, target.center, target.radius);
    return op.op().infer(operands) == op.types();
  };
  try {
    return keeps_shape(std::minus{}) && keeps_shape(std::plus{});
  } catch (const Error&) {
    return false;
  }
}

/// The largest relative radius of the scales.
double scale_doubt(const Application& op) {
  const Ball& target = op.in()[target_port(op.op())];
  if (!target.radius || !is_real(target.type) || target.center.size() == 0) return 0;
  const Tensor shares = map(std::divides{}, target.radius, target.center);
  return std::ranges::max(doubles(shares));
}

/// What is added to a coordinate before it is rounded down, ties aside.
double nearest_bias(const Interpolation& how, const ResizedAxis& axis) {
  using enum reference::NearestMode;
  if (how.rounding == round_prefer_floor || how.rounding == round_prefer_ceil) return 0.5;
  return how.rounding == ceil || (how.rounding == simple && axis.shrinks()) ? 1 : 0;
}

/// The pixels from `first` to `last`, as far as the padded axis has them.
std::vector<int64_t> pixels_between(double first, double last, const ResizedAxis& axis) {
  const auto clamped = [&](double place) {
    const auto end = static_cast<double>(axis.padded - 1);
    const auto pixel = static_cast<int64_t>(std::clamp(place, 0.0, end));
    return std::clamp<int64_t>(pixel - axis.pad_begin, -1, axis.extent);
  };
  std::vector<int64_t> pixels;
  for (int64_t pixel = clamped(first); pixel <= clamped(last); ++pixel) {
    pixels.push_back(pixel >= 0 && pixel < axis.extent ? pixel : outside);
  }
  return pixels;
}

/// The reach of each output position along an axis.
std::vector<Reach> reaches_along(const Application& op, const Interpolation& how,
                                 const ResizedAxis& axis) {
  const Footprint line = reference::footprint(how, axis);
  const std::vector<int64_t> nearest = reference::nearest_pixels(how, axis);
  const double doubt = scale_doubt(op);
  // With a step that is a power of two, no way to compute the coordinates rounds.
  int exponent = 0;
  const bool is_exact =
      std::frexp(line.step, &exponent) <= 0.5 &&
      4 * static_cast<double>(std::max(axis.padded, axis.size)) * sampling_roundoff(op) < 1;
  const bool is_tent = how.filter == Filter::triangle && !axis.is_stretched;
  const double width = line.reach / (how.filter == Filter::cubic ? 2 : 1);
  const double slope = is_tent ? 1 : 4 / width;

  std::vector<Reach> reaches;
  for (int64_t position = 0; position < axis.size; ++position) {
    const double c = line.start + static_cast<double>(position) * line.step;
    const bool is_origin = position == 0 && line.start == 0;
    const double radius = (is_exact || is_origin ? 0 : coordinate_radius(op, c)) +
                          2 * doubt * (std::abs(c) + line.reach);
    if (!axis.is_resized() || (how.filter == Filter::nearest && radius == 0)) {
      const auto pixel = static_cast<double>(nearest[position]);
      reaches.push_back({pixels_between(pixel, pixel, axis)});
    } else if (how.filter == Filter::nearest) {
      const double biased = c + nearest_bias(how, axis);
      reaches.push_back({pixels_between(biased - radius, biased + radius, axis)});
    } else {
      const double first = std::min(c, static_cast<double>(axis.padded - 1)) - radius - line.reach;
      const double last = std::max(c, 0.0) + radius + line.reach;
      Reach& reach = reaches.emplace_back(
          Reach{pixels_between(std::ceil(std::min(first, last - 1)), last, axis), slope * radius});
      // A filter narrower than a pixel can miss them all, and then gives 0.
      if (line.reach <= 0.5 + radius) reach.pixels.push_back(outside);
    }
  }
  return reaches;
}

bool is_finite(const Ball& ball) {
  return !is_real(ball.type) ||
         std::ranges::all_of(doubles(ball.center), [](double x) { return std::isfinite(x); });
}

/// The axes that the op names, whether or not they change.
Integers listed_axes(const Application& op) {
  if (const auto* first = op.op().as<v1::Interpolate>()) return first->axes;
  const size_t port = axes_port(op.op());
  if (port < op.in().size()) return to_indices(op.in()[port].center);
  Integers all(op.in()[0].shape().size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Adds the pixels that plugins multiply by a weight of 0, which spreads a NaN or an infinity. They
/// do so along an axis that keeps its extent, and in `linear` up to twice the filter's reach.
void add_idle_pixels(const Interpolation& how, const ResizedAxis& axis, bool is_linear,
                     std::vector<Reach>& reaches) {
  if (axis.is_resized() && !is_linear) return;
  const Footprint line = reference::footprint(how, axis);
  const double reach = std::max(is_linear ? std::ceil(2 * line.reach) : 0, 2.0) + 0.5;
  for (size_t position = 0; position < reaches.size(); ++position) {
    const double c = line.start + static_cast<double>(position) * line.step;
    std::ranges::copy(pixels_between(std::ceil(c - reach), c + reach, axis),
                      std::back_inserter(reaches[position].pixels));
  }
}

bool bound_interpolation(const Application& op, Latitude latitude, Balls& out) {
  if (!has_certain_shape(op)) return false;
  const Shape& shape = out[0].shape();
  if (out[0].center.size() == 0) return true;
  const Interpolation how = plan_of(op);
  std::vector<std::vector<Reach>> reaches;
  Blend blend{.axes = 0, .terms = 1, .gain = 1};
  for (const ResizedAxis& axis : how.axes) {
    reaches.push_back(reaches_along(op, how, axis));
    if (!axis.is_resized()) continue;
    blend.axes += 1;
    blend.terms *= std::ceil(2 * reference::footprint(how, axis).reach);
    blend.gain *= how.filter == Filter::cubic ? 1 + std::abs(how.cube_coeff) : 1;
  }
  const auto mode = op.op().get<std::string>("mode");
  blend.has_passes = blend.axes > 1 && mode.ends_with("pillow");
  if (latitude == Latitude::conventions && mode != "nearest" && !is_finite(op.in()[0])) {
    for (const int64_t axis : listed_axes(op)) {
      add_idle_pixels(how, how.axes[axis], mode == "linear", reaches[axis]);
    }
  }

  const auto locate = [&](int64_t index, Neighbourhood& around) {
    around.start_at(0);
    int64_t stride = out[0].center.size();
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      stride /= shape[axis];
      around.add_axis(reaches[axis][index / stride % shape[axis]], how.axes[axis].extent);
    }
  };
  if (how.filter == Filter::nearest) {
    bound_copies(op, locate, out[0]);
  } else {
    bound_blends(op, latitude, blend, locate, out[0]);
  }
  return true;
}

Reading read_area(const Op& op, Inputs /*in*/, Inputs /*out*/) {
  return {op.get<std::string>("mode") == "area" ? "area weighs pixels by their overlap" : ""};
}

}  // namespace

RuleTable interpolations_rules() {
  return {
      {"Interpolate", {.bound = bound_interpolation, .noise = sampling_noise}},
      {"Interpolate-1",
       {.bound = bound_interpolation, .noise = sampling_noise, .reading = read_area}},
  };
}

}  // namespace opref::judge
