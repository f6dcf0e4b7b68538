#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// How `eps` keeps a sum of squares from being 0. @see NormalizeL2_1.md
enum class L2EpsMode : uint8_t { add, max };
constexpr auto names(L2EpsMode /*mode*/) { return name_table("add", "max"); }

namespace v1 {

/// BatchNormInference-5 with the data as its third input. @see BatchNormInference_1.md
struct BatchNormInference {
  static constexpr Signature signature{
      "BatchNormInference-1",
      "(gamma: T, beta: T, data: T, mean: T, variance: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  double epsilon;

  void attributes(auto& visit) { visit("epsilon", epsilon, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Divides by the Euclidean norm across the channels. @see GRN_1.md
struct GRN {
  static constexpr Signature signature{"GRN-1", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  double bias;

  void attributes(auto& visit) { visit("bias", bias, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Damps each element by the squares around it. @see LRN_1.md
struct LRN {
  static constexpr Signature signature{"LRN-1", "(data: T, axes: index) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  double alpha;
  double beta;
  double bias;
  int64_t size;

  void attributes(auto& visit) {
    visit("alpha", alpha, required);
    visit("beta", beta, required);
    visit("bias", bias, required);
    visit("size", size, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Divides by the Euclidean norm over the given axes. @see NormalizeL2_1.md
struct NormalizeL2 {
  static constexpr Signature signature{"NormalizeL2-1",
                                       "(data: T, axes: index) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  double eps;
  L2EpsMode eps_mode;

  void attributes(auto& visit) {
    visit("eps", eps, required);
    visit("eps_mode", eps_mode, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v5 {

/// Normalises each channel by a given mean and variance. @see BatchNormInference_5.md
struct BatchNormInference {
  static constexpr Signature signature{
      "BatchNormInference-5",
      "(data: T, gamma: T, beta: T, mean: T, variance: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  double epsilon;

  void attributes(auto& visit) { visit("epsilon", epsilon, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v5

namespace v12 {

/// Normalises groups of channels by their own mean and variance. @see GroupNormalization_12.md
struct GroupNormalization {
  static constexpr Signature signature{"GroupNormalization-12",
                                       "(data: T, scale: T, bias: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  int64_t num_groups;
  double epsilon;

  void attributes(auto& visit) {
    visit("num_groups", num_groups, required);
    visit("epsilon", epsilon, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v12

}  // namespace opref
