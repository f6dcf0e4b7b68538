#include "opref/ops/interpolations.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

using reference::CoordinateMode;
using reference::Filter;
using reference::ResizedAxis;

/// An antialiasing filter visits each padded pixel, so this bounds its work.
constexpr int64_t largest_pad = 1 << 20;
/// Within these, coordinates are fractions of 128-bit integers.
constexpr double least_scale = 0x1p-24;
constexpr double largest_scale = 0x1p40;

int64_t pad_at(const Integers& pads, size_t axis) { return axis < pads.size() ? pads[axis] : 0; }

Integers all_axes(size_t rank) {
  Integers axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

void check_pads(const Integers& pads) {
  for (const int64_t pad : pads) {
    require(0 <= pad && pad <= largest_pad, "C4", "a pad of {} is outside 0 to 2^20", pad);
  }
}

void check_axes(const Integers& axes, const PartialShape& image) {
  std::set<int64_t> seen;
  for (const int64_t axis : axes) {
    require(axis >= 0 && (!image.has_rank() || axis < static_cast<int64_t>(image.rank())), "C2",
            "shape {} has no axis {}", image, axis);
    require(seen.insert(axis).second, "C2", "axis {} is named twice", axis);
  }
}

/// The extent that a scale gives, by OpenVINO's f32 arithmetic.
int64_t scaled_extent(int64_t extent, double scale) {
  const auto factor = static_cast<float>(scale);
  if (factor == 1 || extent == Interval::unbounded) return extent;
  const float product = static_cast<float>(extent) * (factor + 1e-6F);
  return product < 0x1p63F ? static_cast<int64_t>(product) : Interval::unbounded;
}

Dimension scaled(Dimension extent, const Operand& scales, size_t index) {
  std::optional<double> scale = scales.reals.empty() ? std::nullopt : scales.reals[index];
  if (scales.value) scale = element<double>(scales.value, static_cast<int64_t>(index));
  if (!scale) return {};
  require(least_scale <= *scale && *scale <= largest_scale, "C5",
          "a scale of {} is outside 2^-24 to 2^40", *scale);
  return {scaled_extent(extent.min, *scale), scaled_extent(extent.max, *scale)};
}

Dimension sized(Dimension extent, Interval size) {
  require(size.max >= 0, "C3", "a size of {} is negative", size.max);
  require(extent.max > 0 || size.min <= 0, "C3", "an empty axis cannot get a size of {}", size.min);
  return maximum(size, 0);
}

/// The output for the scales or sizes in `target`. `axes` holds that input, if there is one.
PartialShape resized_shape(const Interpolating& op, PartialShape shape, const Operand& target,
                           Operands axes) {
  const bool by_scales = op.shape_calculation_mode == ShapeCalculation::scales;
  const std::string_view name = by_scales ? "scales" : "sizes";
  const Dimension length = list_length(target, name, "C1");
  Dimension count = shape.has_rank() ? static_cast<int64_t>(shape.rank()) : Dimension();
  if (!axes.empty()) count = list_length(axes[0], "axes", "C1");
  require(intersect(length, count), "C1", "there are {} {} for {} axes", length, name, count);
  check_pads(op.pads_begin);
  check_pads(op.pads_end);
  require(std::isfinite(op.cube_coeff), "C5", "cube_coeff is {}", op.cube_coeff);
  if (!shape.has_rank()) return shape;

  const auto listed = axes.empty() ? std::optional(all_axes(shape.rank())) : axes[0].integers();
  if (!listed) return PartialShape::of_rank(shape.rank());
  check_axes(*listed, shape);
  for (size_t axis = 0; axis < shape.rank(); ++axis) {
    shape[axis] = shape[axis] + pad_at(op.pads_begin, axis) + pad_at(op.pads_end, axis);
  }
  const Intervals sizes = by_scales ? Intervals() : list_entries(target, std::ssize(*listed));
  for (size_t i = 0; i < listed->size(); ++i) {
    Dimension& extent = shape[(*listed)[i]];
    extent = by_scales ? scaled(extent, target, i) : sized(extent, sizes[i]);
  }
  return shape;
}

reference::Interpolation plan_of(const Interpolating& op, v11::InterpolateMode mode,
                                 const Shape& image, const Tensor& scales, Inputs axes,
                                 const Shape& output) {
  using enum v11::InterpolateMode;
  const bool is_pillow = mode == bilinear_pillow || mode == bicubic_pillow;
  reference::Interpolation how{
      .filter = mode == cubic || mode == bicubic_pillow ? Filter::cubic : Filter::triangle,
      .coordinates = is_pillow ? CoordinateMode::half_pixel : op.coordinate_transformation_mode,
      .rounding = op.nearest_mode,
      .cube_coeff = op.cube_coeff,
      .renormalizes = is_pillow || mode == linear};
  if (mode == nearest) how.filter = Filter::nearest;
  for (size_t axis = 0; axis < image.size(); ++axis) {
    const int64_t before = pad_at(op.pads_begin, axis);
    how.axes.push_back(
        {image[axis], before, before + image[axis] + pad_at(op.pads_end, axis), output[axis]});
  }
  if (op.shape_calculation_mode == ShapeCalculation::scales && !is_pillow) {
    const Integers listed = axes.empty() ? all_axes(image.size()) : to_indices(axes[0]);
    const std::vector<double> values = to_vector<double>(scales);
    for (size_t i = 0; i < listed.size(); ++i) how.axes[listed[i]].scale = values[i];
  }
  const bool stretches_all =
      mode == linear && op.antialias && std::ranges::any_of(how.axes, &ResizedAxis::shrinks);
  for (ResizedAxis& axis : how.axes) {
    axis.is_stretched = stretches_all || (is_pillow && axis.shrinks());
  }
  return how;
}

size_t target_port(const v4::Interpolate& op) {
  return op.shape_calculation_mode == ShapeCalculation::scales ? 2 : 1;
}

Integers sorted_axes(const v1::Interpolate& op) {
  const std::set<int64_t> distinct(op.axes.begin(), op.axes.end());
  return {distinct.begin(), distinct.end()};
}

/// Version 1's attributes in the terms of the later ones.
Interpolating upgraded(const v1::Interpolate& op, size_t rank) {
  const Integers axes = sorted_axes(op);
  const auto spread = [&](const Integers& pads) {
    Integers result(rank);
    for (const int64_t axis : axes) result[axis] = pads.size() == 1 ? pads[0] : pad_at(pads, axis);
    return result;
  };
  Interpolating result{.coordinate_transformation_mode = CoordinateMode::asymmetric,
                       .nearest_mode = reference::NearestMode::simple,
                       .antialias = op.antialias,
                       .pads_begin = spread(op.pads_begin),
                       .pads_end = spread(op.pads_end)};
  const bool is_padded = result.pads_begin != Integers(rank) || result.pads_end != Integers(rank);
  const bool is_image = rank == 4 && axes == Integers{2, 3};
  CoordinateMode& coordinates = result.coordinate_transformation_mode;
  if (op.mode == v1::InterpolateMode::linear && !is_padded && !is_image) {
    coordinates = CoordinateMode::half_pixel;
  }
  if (op.align_corners) coordinates = CoordinateMode::align_corners;
  if (op.mode == v1::InterpolateMode::area) coordinates = CoordinateMode::half_pixel;
  return result;
}

}  // namespace

Types v1::Interpolate::infer(Operands in) const {
  const Integers listed = sorted_axes(*this);
  const PartialShape& image = in[0].shape();
  check_axes(listed, image);
  check_pads(pads_begin);
  check_pads(pads_end);
  const std::array<Operand, 1> list{make_tensor(ElementType::i64, {std::ssize(listed)}, listed)};
  const Interpolating later = image.has_rank() ? upgraded(*this, image.rank()) : Interpolating();
  return {resized_shape(later, image, in[1], list)};
}

reference::Interpolation v1::Interpolate::plan(Inputs in, const Shape& shape) const {
  using Later = v11::InterpolateMode;
  const std::array modes{Later::nearest, antialias ? Later::linear : Later::linear_onnx,
                         Later::cubic, Later::linear};
  reference::Interpolation how =
      plan_of(upgraded(*this, shape.size()), modes[static_cast<size_t>(mode)], in[0].shape(), {},
              {}, shape);
  if (mode == InterpolateMode::area) how.filter = Filter::area;
  return how;
}

void v1::Interpolate::evaluate(Inputs in, Outputs out) const {
  reference::interpolate(in[0], plan(in, out.shape(0)), out[0]);
}

Types v4::Interpolate::infer(Operands in) const {
  return {resized_shape(*this, in[0].shape(), in[target_port(*this)], in.subspan(3))};
}

reference::Interpolation v4::Interpolate::plan(Inputs in, const Shape& shape) const {
  return plan_of(*this, static_cast<v11::InterpolateMode>(mode), in[0].shape(), in[2],
                 in.subspan(3), shape);
}

void v4::Interpolate::evaluate(Inputs in, Outputs out) const {
  reference::interpolate(in[0], plan(in, out.shape(0)), out[0]);
}

Types v11::Interpolate::infer(Operands in) const {
  const ElementType type = in[1].type.element;
  const bool by_scales = shape_calculation_mode == ShapeCalculation::scales;
  require(type == ElementType::dynamic || is_float(type) == by_scales, "C6",
          "{}, but scales_or_sizes is {}", by_scales ? "scales are floats" : "sizes are integers",
          type);
  return {resized_shape(*this, in[0].shape(), in[1], in.subspan(2))};
}

reference::Interpolation v11::Interpolate::plan(Inputs in, const Shape& shape) const {
  return plan_of(*this, mode, in[0].shape(), in[1], in.subspan(2), shape);
}

void v11::Interpolate::evaluate(Inputs in, Outputs out) const {
  reference::interpolate(in[0], plan(in, out.shape(0)), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Interpolate);
OPREF_DEFINE_OP(v4::Interpolate);
OPREF_DEFINE_OP(v11::Interpolate);
