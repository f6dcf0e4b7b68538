#pragma once

#include <cstdint>

#include "opref/ops/elementwise.h"

/// @file
/// Gates, which rise from 0 to 1, and the activations that multiply their input by one.

namespace opref {

/// A plugin's error in the gate is multiplied by the input too.
inline constexpr Slack gated_slack{.scale = [](double x) { return x < 0 ? -x : x; }};

/// What Gelu takes for the normal distribution function. @see Gelu_7.md
enum class GeluMode : uint8_t { erf, tanh };
constexpr auto names(GeluMode /*mode*/) { return name_table("erf", "tanh"); }

namespace v1 {

/// The logistic function. @see Sigmoid_1.md
struct Sigmoid : SameShape {
  static constexpr Signature signature{"Sigmoid-1", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = 0, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v1

namespace v2 {

/// x times the normal distribution function of x. @see Gelu_2.md
struct Gelu : SameShape {
  static constexpr Signature signature{"Gelu-2", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack = gated_slack;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v2

namespace v4 {

/// x * sigmoid(beta * x). @see Swish_4.md
struct Swish {
  static constexpr Signature signature{"Swish-4", "(data: T, beta?: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack = gated_slack;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// x * hsigmoid(x). @see HSwish_4.md
struct HSwish : SameShape {
  static constexpr Signature signature{"HSwish-4", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack = gated_slack;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v4

namespace v5 {

/// A ramp from 0 at -3 to 1 at 3. @see HSigmoid_5.md
struct HSigmoid : SameShape {
  static constexpr Signature signature{"HSigmoid-5", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = 0, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v5

namespace v7 {

/// x times the normal distribution function of x, or an approximation of it. @see Gelu_7.md
struct Gelu : SameShape {
  static constexpr Signature signature{"Gelu-7", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack = gated_slack;

  GeluMode approximation_mode = GeluMode::erf;

  void attributes(auto& visit) { visit("approximation_mode", approximation_mode); }
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v7

}  // namespace opref
