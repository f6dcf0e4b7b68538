#pragma once

#include "opref/ops/definition.h"

namespace opref::v15 {

/// Adds sliding windows back into an image. @see Col2Im_15.md
struct Col2Im {
  static constexpr Signature signature{
      "Col2Im-15",
      "(data: T, output_size: i32|i64, kernel_size: i32|i64) -> (output: T), T: numeric|boolean"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  Integers strides{1, 1};
  Integers dilations{1, 1};
  Integers pads_begin{0, 0};
  Integers pads_end{0, 0};

  void attributes(auto& visit) {
    visit("strides", strides);
    visit("dilations", dilations);
    visit("pads_begin", pads_begin);
    visit("pads_end", pads_end);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  int64_t terms(Inputs in) const;
};

}  // namespace opref::v15
