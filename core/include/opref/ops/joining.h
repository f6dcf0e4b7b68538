#pragma once

#include "opref/ops/definition.h"

namespace opref::v1 {

/// Joins tensors along an axis. @see Concat_1.md
struct Concat {
  static constexpr Signature signature{"Concat-1", "(parts...: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t axis;

  void attributes(auto& visit) { visit("axis", axis, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Cuts a tensor into equal parts along an axis. @see Split_1.md
struct Split {
  static constexpr Signature signature{"Split-1",
                                       "(data: T, axis: index) -> (parts...: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t num_splits;

  void attributes(auto& visit) { visit("num_splits", num_splits, required); }
  Types infer(Operands in) const;
  static void evaluate(Inputs in, Outputs out);
};

/// Cuts a tensor into parts of given lengths along an axis. @see VariadicSplit_1.md
struct VariadicSplit {
  static constexpr Signature signature{
      "VariadicSplit-1", "(data: T, axis: index, split_lengths: index) -> (parts...: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out) { Split::evaluate(in, out); }
};

}  // namespace opref::v1
