#pragma once

#include "opref/ops/elementwise.h"

namespace opref::v1 {

/// Replaces negative elements with zero. @see ReLU_1.md
struct ReLU : SameShape {
  static constexpr Signature signature{"ReLU-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  static void evaluate(Inputs in, Outputs out);
};

/// Multiplies negative elements by a slope. @see PReLU_1.md
struct PReLU {
  static constexpr Signature signature{"PReLU-1", "(data: T, slope: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Limits each element to an interval. @see Clamp_1.md
struct Clamp {
  static constexpr Signature signature{"Clamp-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  double min;
  double max;

  void attributes(auto& visit) {
    visit("min", min, required);
    visit("max", max, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace opref::v1
