#pragma once

#include "opref/ops/sliding.h"
#include "opref/reference/deformable_convolution.h"
#include "opref/reference/grid_sample.h"

/// @file
/// The ops that sample an image at places which an input gives.

namespace opref {

namespace reference {
constexpr auto names(GridFilter /*mode*/) { return name_table("bilinear", "bicubic", "nearest"); }
constexpr auto names(GridPadding /*mode*/) { return name_table("zeros", "border", "reflection"); }
}  // namespace reference

namespace v9 {

/// Samples images at the places that a grid lists. @see GridSample_9.md
struct GridSample {
  static constexpr Signature signature{
      "GridSample-9", "(data: T, grid: f32|float) -> (output: T), T: numeric|boolean"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  bool align_corners = false;
  reference::GridFilter mode = reference::GridFilter::bilinear;
  reference::GridPadding padding_mode = reference::GridPadding::zeros;

  void attributes(auto& visit) {
    visit("align_corners", align_corners);
    visit("mode", mode);
    visit("padding_mode", padding_mode);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;

  /// The attributes, as the kernel takes them.
  reference::GridSampling plan() const { return {align_corners, mode, padding_mode}; }
};

}  // namespace v9

/// What the versions of DeformableConvolution share.
struct Deforming : Sliding {
  static constexpr Accuracy accuracy = Accuracy::composite;

  int64_t group = 1;
  int64_t deformable_group = 1;

  void attributes(auto& visit) {
    Sliding::attributes(visit);
    visit("group", group);
    visit("deformable_group", deformable_group);
  }
  Types infer(Operands in) const;

  /// What the kernel does with these inputs.
  reference::Deformation plan(Inputs in) const;
};

namespace v1 {

/// A 2D convolution whose taps are moved by offsets. @see DeformableConvolution_1.md
struct DeformableConvolution : Deforming {
  static constexpr Signature signature{
      "DeformableConvolution-1", "(data: T, offsets: T, filters: T) -> (output: T), T: numeric"};

  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v8 {

/// A 2D convolution whose taps are moved by offsets and weighted by a mask.
/// @see DeformableConvolution_8.md
struct DeformableConvolution : Deforming {
  static constexpr Signature signature{
      "DeformableConvolution-8",
      "(data: T, offsets: T, filters: T, mask?: T) -> (output: T), T: numeric"};

  bool bilinear_interpolation_pad = false;

  void attributes(auto& visit) {
    Deforming::attributes(visit);
    visit("bilinear_interpolation_pad", bilinear_interpolation_pad);
  }
  void evaluate(Inputs in, Outputs out) const;

  /// What the kernel does with these inputs.
  reference::Deformation plan(Inputs in) const;
};

}  // namespace v8
}  // namespace opref
