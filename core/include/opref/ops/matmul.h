#pragma once

#include "opref/ops/definition.h"

namespace opref::v1 {

/// The product of two batches of matrices. @see MatMul_1.md
struct MatMul {
  static constexpr Signature signature{"MatMul-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  bool transpose_a = false;
  bool transpose_b = false;

  void attributes(auto& visit) {
    visit("transpose_a", transpose_a);
    visit("transpose_b", transpose_b);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  int64_t terms(Inputs in) const;
};

}  // namespace opref::v1

namespace opref::v17 {

/// Multiplies each group of rows with a matrix of its own. @see GroupedMatMul_17.md
struct GroupedMatMul {
  static constexpr Signature signature{
      "GroupedMatMul-17", "(mat_a: T, mat_b: T, offsets?: i32|i64) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
  static int64_t terms(Inputs in);
};

}  // namespace opref::v17
