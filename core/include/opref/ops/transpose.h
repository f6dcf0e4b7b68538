#pragma once

#include "opref/ops/definition.h"

namespace opref::v1 {

/// Reorders the axes. @see Transpose_1.md
struct Transpose {
  static constexpr Signature signature{"Transpose-1",
                                       "(data: T, input_order: index) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v1
