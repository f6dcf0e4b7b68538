#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// An op that reduces its first input along the axes that its second one names.
struct Reducing {
  bool keep_dims = false;

  void attributes(auto& visit) { visit("keep_dims", keep_dims); }
  Types infer(Operands in) const;
  static int64_t terms(Inputs in);
};

namespace v1 {

/// Adds up the elements along some axes. @see ReduceSum_1.md
struct ReduceSum : Reducing {
  static constexpr Signature signature{"ReduceSum-1",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

/// Averages the elements along some axes. @see ReduceMean_1.md
struct ReduceMean : Reducing {
  static constexpr Signature signature{"ReduceMean-1",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::mean;

  static void evaluate(Inputs in, Outputs out);
};

/// Multiplies the elements along some axes. @see ReduceProd_1.md
struct ReduceProd : Reducing {
  static constexpr Signature signature{"ReduceProd-1",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

/// The greatest element along some axes. @see ReduceMax_1.md
struct ReduceMax : Reducing {
  static constexpr Signature signature{"ReduceMax-1",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

/// The least element along some axes. @see ReduceMin_1.md
struct ReduceMin : Reducing {
  static constexpr Signature signature{"ReduceMin-1",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

/// Whether all elements along some axes are true. @see ReduceLogicalAnd_1.md
struct ReduceLogicalAnd : Reducing {
  static constexpr Signature signature{"ReduceLogicalAnd-1",
                                       "(data: T, axes: index) -> (output: T), T: boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

/// Whether any element along some axes is true. @see ReduceLogicalOr_1.md
struct ReduceLogicalOr : Reducing {
  static constexpr Signature signature{"ReduceLogicalOr-1",
                                       "(data: T, axes: index) -> (output: T), T: boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v1

namespace v4 {

/// Adds up the absolute values along some axes. @see ReduceL1_4.md
struct ReduceL1 : Reducing {
  static constexpr Signature signature{"ReduceL1-4",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  static void evaluate(Inputs in, Outputs out);
};

/// The Euclidean norm along some axes. @see ReduceL2_4.md
struct ReduceL2 : Reducing {
  static constexpr Signature signature{"ReduceL2-4",
                                       "(data: T, axes: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v4

}  // namespace opref
