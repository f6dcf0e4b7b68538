#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// Where a normalisation adds its `eps`: to the variance, or to its square root. @see MVN_6.md
enum class MvnEpsMode : uint8_t { inside_sqrt, outside_sqrt };
constexpr auto names(MvnEpsMode /*mode*/) { return name_table("inside_sqrt", "outside_sqrt"); }

namespace v1 {

/// Normalises mean and variance over the axes that its attributes name. @see MVN_1.md
struct MVN {
  static constexpr Signature signature{"MVN-1", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  bool across_channels = false;
  bool normalize_variance = false;
  double eps = 1e-9;
  Integers reduction_axes;

  void attributes(auto& visit) {
    visit("across_channels", across_channels);
    visit("normalize_variance", normalize_variance);
    visit("eps", eps);
    visit("reduction_axes", reduction_axes);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v6 {

/// Normalises mean and variance over the given axes. @see MVN_6.md
struct MVN {
  static constexpr Signature signature{"MVN-6",
                                       "(data: T, axes: i32|i64) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::composite;

  bool normalize_variance;
  double eps;
  MvnEpsMode eps_mode;

  void attributes(auto& visit) {
    visit("normalize_variance", normalize_variance, required);
    visit("eps", eps, required);
    visit("eps_mode", eps_mode, required);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v6

}  // namespace opref
