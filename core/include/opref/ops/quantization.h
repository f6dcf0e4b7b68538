#pragma once

#include "opref/ops/elementwise.h"

namespace opref {

/// The types that FakeConvert imitates. @see FakeConvert_13.md
enum class Float8 : uint8_t { f8e4m3, f8e5m2 };
constexpr auto names(Float8 /*type*/) { return name_table("f8e4m3", "f8e5m2"); }

namespace v1 {

/// Moves each element to one of some evenly spaced levels. @see FakeQuantize_1.md
struct FakeQuantize : Broadcasting {
  static constexpr Signature signature{
      "FakeQuantize-1",
      "(data: T, input_low: T, input_high: T, output_low: T, output_high: T) -> (output: T), "
      "T: float"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  int64_t levels;

  void attributes(auto& visit) {
    visit("levels", levels, required);
    Broadcasting::attributes(visit);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v13 {

/// Rounds each element as an 8-bit float would, and keeps its type. @see FakeConvert_13.md
struct FakeConvert {
  static constexpr Signature signature{
      "FakeConvert-13", "(data: T, scale: T, shift?: T) -> (output: T), T: f32|f16|bf16"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Float8 destination_type = Float8::f8e4m3;

  void attributes(auto& visit) { visit("destination_type", destination_type); }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;

  /// `destination_type` as an element type.
  ElementType imitated_type() const {
    return destination_type == Float8::f8e4m3 ? ElementType::f8e4m3 : ElementType::f8e5m2;
  }
};

}  // namespace v13

}  // namespace opref
