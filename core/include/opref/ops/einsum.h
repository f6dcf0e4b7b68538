#pragma once

#include <string>

#include "opref/ops/definition.h"

namespace opref::v7 {

/// A sum of products in Einstein's notation. @see Einsum_7.md
struct Einsum {
  static constexpr Signature signature{"Einsum-7", "(inputs...: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  std::string equation;

  void attributes(auto& visit) { visit("equation", equation, required); }
  void spell_out(Operands /*in*/) { std::erase(equation, ' '); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  int64_t terms(Inputs in) const;

  /// The most tensors that lie between these operands of static shapes and the output, if each
  /// first sums the axes that it alone has and they are then contracted in pairs.
  int64_t intermediates(Operands in) const;
};

}  // namespace opref::v7
