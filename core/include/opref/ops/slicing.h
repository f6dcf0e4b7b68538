#pragma once

#include "opref/ops/definition.h"

namespace opref {

namespace v1 {

/// Indexes a tensor with slices, single positions, new axes and an ellipsis. @see StridedSlice_1.md
struct StridedSlice {
  static constexpr Signature signature{
      "StridedSlice-1",
      "(data: T, begin: index, end: index, strides?: index) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  Integers begin_mask;
  Integers end_mask;
  Integers new_axis_mask;
  Integers shrink_axis_mask;
  Integers ellipsis_mask;

  void attributes(auto& visit) {
    visit("begin_mask", begin_mask, required);
    visit("end_mask", end_mask, required);
    visit("new_axis_mask", new_axis_mask);
    visit("shrink_axis_mask", shrink_axis_mask);
    visit("ellipsis_mask", ellipsis_mask);
  }
  void spell_out(Operands in);
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v8 {

/// Takes evenly spaced positions along some axes. @see Slice_8.md
struct Slice {
  static constexpr Signature signature{
      "Slice-8",
      "(data: T, start: index, stop: index, step: index, axes?: index) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v8

namespace v15 {

/// Replaces the elements at evenly spaced positions. @see SliceScatter_15.md
struct SliceScatter {
  static constexpr Signature signature{"SliceScatter-15",
                                       "(data: T, updates: T, start: index, stop: index, "
                                       "step: index, axes?: index) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v15

}  // namespace opref
