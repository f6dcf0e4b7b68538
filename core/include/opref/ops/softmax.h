#pragma once

#include "opref/ops/definition.h"

namespace opref {

namespace v1 {

/// Normalised exponentials along a non-negative axis. @see SoftMax_1.md
struct SoftMax {
  static constexpr Signature signature{"SoftMax-1", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  int64_t axis = 1;

  void attributes(auto& visit) { visit("axis", axis, {.ir_default = "0"}); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v5 {

/// The logarithm of SoftMax. @see LogSoftmax_5.md
struct LogSoftmax {
  static constexpr Signature signature{"LogSoftmax-5", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  int64_t axis = 1;

  void attributes(auto& visit) { visit("axis", axis); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v5

namespace v8 {

/// Normalised exponentials along an axis. @see SoftMax_8.md
struct SoftMax {
  static constexpr Signature signature{"SoftMax-8", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  int64_t axis = 1;

  void attributes(auto& visit) { visit("axis", axis); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v8

}  // namespace opref
