#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// An op whose output is its first input under the inferred shape.
struct Reshaping {
  static constexpr Accuracy accuracy = Accuracy::movement;

  static void evaluate(Inputs in, Outputs out) { out.share(0, in[0].reshaped(out.shape(0))); }
};

/// An op whose output lists its input's extents.
struct Measuring {
  static constexpr Accuracy accuracy = Accuracy::exact;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in) { return in[0].shape().dimensions(); }
};

namespace v1 {

/// Gives the elements another shape. @see Reshape_1.md
struct Reshape : Reshaping {
  static constexpr Signature signature{"Reshape-1",
                                       "(data: T, shape: index) -> (output: T), T: any"};

  bool special_zero;

  void attributes(auto& visit) { visit("special_zero", special_zero, required); }
  Types infer(Operands in) const;
};

/// The shape of a tensor, as i64. @see ShapeOf_1.md
struct ShapeOf : Measuring {
  static constexpr Signature signature{"ShapeOf-1", "(data: any) -> (output: i64)"};
};

}  // namespace v1

namespace v3 {

/// The shape of a tensor. @see ShapeOf_3.md
struct ShapeOf : Measuring {
  static constexpr Signature signature{
      "ShapeOf-3", "(data: any) -> (output: output_type), output_type: i64|i32"};

  ElementType output_type = ElementType::i64;

  void attributes(auto& visit) { visit("output_type", output_type); }
};

}  // namespace v3

}  // namespace opref
