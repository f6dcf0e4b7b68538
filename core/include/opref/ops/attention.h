#pragma once

#include "opref/ops/definition.h"

namespace opref::v13 {

/// Averages values by how well their keys match each query. @see ScaledDotProductAttention_13.md
struct ScaledDotProductAttention {
  static constexpr Signature signature{
      "ScaledDotProductAttention-13",
      "(query: T, key: T, value: T, attention_mask?: T|boolean, scale?: T, sink?: T) -> "
      "(output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  bool causal = false;

  void attributes(auto& visit) { visit("causal", causal); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace opref::v13
