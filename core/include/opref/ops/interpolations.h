#pragma once

#include "opref/ops/definition.h"
#include "opref/reference/interpolation.h"

namespace opref {

namespace reference {
constexpr auto names(CoordinateMode /*mode*/) {
  return name_table("half_pixel", "pytorch_half_pixel", "asymmetric", "tf_half_pixel_for_nn",
                    "align_corners");
}
constexpr auto names(NearestMode /*mode*/) {
  return name_table("round_prefer_floor", "round_prefer_ceil", "floor", "ceil", "simple");
}
}  // namespace reference

/// What gives a resized axis its extent. @see Interpolate_11.md
enum class ShapeCalculation : uint8_t { sizes, scales };
constexpr auto names(ShapeCalculation /*mode*/) { return name_table("sizes", "scales"); }

/// The attributes that versions 4 and 11 of Interpolate share: all but `mode`.
struct Interpolating {
  ShapeCalculation shape_calculation_mode = ShapeCalculation::sizes;
  reference::CoordinateMode coordinate_transformation_mode = reference::CoordinateMode::half_pixel;
  reference::NearestMode nearest_mode = reference::NearestMode::round_prefer_floor;
  bool antialias = false;
  Integers pads_begin;
  Integers pads_end;
  double cube_coeff = -0.75;

  /// Their walk, which each version extends.
  void attributes(auto& visit) {
    visit("shape_calculation_mode", shape_calculation_mode, required);
    visit("coordinate_transformation_mode", coordinate_transformation_mode);
    visit("nearest_mode", nearest_mode);
    visit("antialias", antialias);
    visit("pads_begin", pads_begin);
    visit("pads_end", pads_end);
    visit("cube_coeff", cube_coeff);
  }
};

namespace v1 {

/// The filters of Interpolate-1. @see Interpolate_1.md
enum class InterpolateMode : uint8_t { nearest, linear, cubic, area };
constexpr auto names(InterpolateMode /*mode*/) {
  return name_table("nearest", "linear|linear_onnx", "cubic", "area");
}

/// Resizes some axes to given extents. @see Interpolate_1.md
struct Interpolate {
  static constexpr Signature signature{"Interpolate-1",
                                       "(image: T, sizes: index) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  Integers axes;
  InterpolateMode mode = InterpolateMode::nearest;
  bool align_corners = true;
  bool antialias = false;
  Integers pads_begin;
  Integers pads_end;

  void attributes(auto& visit) {
    visit("axes", axes, required);
    visit("mode", mode, required);
    visit("align_corners", align_corners);
    visit("antialias", antialias);
    visit("pads_begin", pads_begin);
    visit("pads_end", pads_end);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;

  /// What the kernel does to make an output of `shape`.
  reference::Interpolation plan(Inputs in, const Shape& shape) const;
};

}  // namespace v1

namespace v4 {

/// The filters of Interpolate-4. @see Interpolate_4.md
enum class InterpolateMode : uint8_t { nearest, linear, linear_onnx, cubic };
constexpr auto names(InterpolateMode /*mode*/) {
  return name_table("nearest", "linear", "linear_onnx", "cubic");
}

/// Resizes some axes, to given extents or by given scales. @see Interpolate_4.md
struct Interpolate : Interpolating {
  static constexpr Signature signature{
      "Interpolate-4",
      "(image: T, sizes: index, scales: f32|float, axes?: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  InterpolateMode mode = InterpolateMode::nearest;

  void attributes(auto& visit) {
    visit("mode", mode, required);
    Interpolating::attributes(visit);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;

  /// What the kernel does to make an output of `shape`.
  reference::Interpolation plan(Inputs in, const Shape& shape) const;
};

}  // namespace v4

namespace v11 {

/// The filters of Interpolate-11: those of version 4, and two more. @see Interpolate_11.md
enum class InterpolateMode : uint8_t {
  nearest,
  linear,
  linear_onnx,
  cubic,
  bilinear_pillow,
  bicubic_pillow,
};
constexpr auto names(InterpolateMode /*mode*/) {
  return name_table("nearest", "linear", "linear_onnx", "cubic", "bilinear_pillow",
                    "bicubic_pillow");
}

/// Resizes some axes, to given extents or by given scales. @see Interpolate_11.md
struct Interpolate : Interpolating {
  static constexpr Signature signature{
      "Interpolate-11",
      "(image: T, scales_or_sizes: f32|float|index, axes?: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  InterpolateMode mode = InterpolateMode::nearest;

  void attributes(auto& visit) {
    visit("mode", mode, required);
    Interpolating::attributes(visit);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;

  /// What the kernel does to make an output of `shape`.
  reference::Interpolation plan(Inputs in, const Shape& shape) const;
};

}  // namespace v11
}  // namespace opref
