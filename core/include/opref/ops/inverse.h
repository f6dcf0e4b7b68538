#pragma once

#include "opref/ops/definition.h"

namespace opref::v14 {

/// The inverse of each square matrix. @see Inverse_14.md
struct Inverse {
  static constexpr Signature signature{"Inverse-14", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  bool adjoint = false;

  void attributes(auto& visit) { visit("adjoint", adjoint); }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace opref::v14
