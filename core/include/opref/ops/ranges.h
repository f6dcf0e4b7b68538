#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// An op whose output counts from its first input in steps of its third.
struct Counting {
  static constexpr Accuracy accuracy = Accuracy::composite;

  static void evaluate(Inputs in, Outputs out);
};

namespace v1 {

/// Evenly spaced numbers. @see Range_1.md
struct Range : Counting {
  static constexpr Signature signature{"Range-1",
                                       "(start: T, stop: T, step: T) -> (output: T), T: numeric"};

  static Types infer(Operands in);
};

}  // namespace v1

namespace v4 {

/// Evenly spaced numbers of a chosen type. @see Range_4.md
struct Range : Counting {
  static constexpr Signature signature{"Range-4",
                                       "(start: numeric, stop: numeric, step: numeric) -> "
                                       "(output: output_type), output_type: numeric"};

  ElementType output_type;

  void attributes(auto& visit) { visit("output_type", output_type, required); }
  Types infer(Operands in) const;
};

}  // namespace v4

}  // namespace opref
