#pragma once

#include <algorithm>

#include "opref/ops/gates.h"

/// @file
/// Smooth relatives of ReLU, and cheap stand-ins for the sigmoid and tanh.

namespace opref::v1 {

/// x where it is positive, and otherwise alpha * (e^x - 1). @see Elu_1.md
struct Elu : SameShape {
  static constexpr Signature signature{"Elu-1", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;

  double alpha;

  void attributes(auto& visit) { visit("alpha", alpha, required); }
  void evaluate(Inputs in, Outputs out) const;
};

/// Elu times a factor. @see Selu_1.md
struct Selu {
  static constexpr Signature signature{
      "Selu-1", "(data: T, alpha: T, lambda_value: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// A straight line, limited to between 0 and 1. @see HardSigmoid_1.md
struct HardSigmoid {
  static constexpr Signature signature{"HardSigmoid-1",
                                       "(data: T, alpha: T, beta: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = 0, .highest = 1};

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v1

namespace opref::v4 {

/// ln(1 + e^x). @see SoftPlus_4.md
struct SoftPlus : SameShape {
  static constexpr Signature signature{"SoftPlus-4", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  // Plugins add x to ln(1 + e^-x), which cancels for a negative x.
  static constexpr Slack slack{.scale = [](double x) { return std::clamp(-x, 1.0, 100.0); },
                               .lowest = 0};

  static void evaluate(Inputs in, Outputs out);
};

/// x * tanh(softplus(x)). @see Mish_4.md
struct Mish : SameShape {
  static constexpr Signature signature{"Mish-4", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack = gated_slack;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v4

namespace opref::v9 {

/// x / (1 + |x|). @see SoftSign_9.md
struct SoftSign : SameShape {
  static constexpr Signature signature{"SoftSign-9", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = -1, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v9
