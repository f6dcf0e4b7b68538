#pragma once

#include "opref/ops/definition.h"

namespace opref {

namespace v3 {

/// The coordinates of the non-zero elements. @see NonZero_3.md
struct NonZero {
  static constexpr Signature signature{
      "NonZero-3", "(data: numeric|boolean) -> (output: output_type), output_type: i64|i32"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  ElementType output_type = ElementType::i64;

  void attributes(auto& visit) { visit("output_type", output_type); }
  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v3

namespace v8 {

/// Runs one of two graphs. @see If_8.md
struct If {
  static constexpr Signature signature{"If-8",
                                       "(condition: boolean, inputs...: any) -> (outputs...: any)"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  Body then_body;
  Body else_body;

  void attributes(auto& visit) {
    visit("then_body", then_body, required);
    visit("else_body", else_body, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v8

}  // namespace opref
