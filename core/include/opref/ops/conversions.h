#pragma once

#include "opref/ops/elementwise.h"

namespace opref::v1 {

/// Changes the element type. @see Convert_1.md
struct Convert : SameShape {
  static constexpr Signature signature{
      "Convert-1",
      "(data: T) -> (output: destination_type), T: numeric|boolean|nf4|f8e8m0, "
      "destination_type: numeric|boolean|nf4|f8e8m0"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  ElementType destination_type;

  void attributes(auto& visit) { visit("destination_type", destination_type, required); }
  void evaluate(Inputs in, Outputs out) const;
  Intervals bounds(Operands in) const;
};

}  // namespace opref::v1
