#pragma once

#include "opref/ops/elementwise.h"

namespace opref::v1 {

/// a + b. @see Add_1.md
struct Add : Broadcasting {
  static constexpr Signature signature{"Add-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  void evaluate(Inputs in, Outputs out) const;
  Intervals bounds(Operands in) const;
};

}  // namespace opref::v1
