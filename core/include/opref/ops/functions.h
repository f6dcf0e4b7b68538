#pragma once

#include "opref/ops/elementwise.h"

namespace opref::v1 {

/// The absolute value. @see Abs_1.md
struct Abs : SameShape {
  static constexpr Signature signature{"Abs-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

/// The square root. @see Sqrt_1.md
struct Sqrt : SameShape {
  static constexpr Signature signature{"Sqrt-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;
  static constexpr Slack slack{.ulps = 3, .lowest = 0};

  static void evaluate(Inputs in, Outputs out);
};

/// The exponential function. @see Exp_1.md
struct Exp : SameShape {
  static constexpr Signature signature{"Exp-1", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.scale = [](double /*x*/) { return 0.0; }, .lowest = 0};

  static void evaluate(Inputs in, Outputs out);
};

/// The natural logarithm. @see Log_1.md
struct Log : SameShape {
  static constexpr Signature signature{"Log-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

/// The hyperbolic tangent. @see Tanh_1.md
struct Tanh : SameShape {
  static constexpr Signature signature{"Tanh-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = -1, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

/// The error function. @see Erf_1.md
struct Erf : SameShape {
  static constexpr Signature signature{"Erf-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = -1, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

/// a to the power b. @see Power_1.md
struct Power : Broadcasting {
  static constexpr Signature signature{"Power-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.scale = [](double /*x*/) { return 0.0; }};

  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace opref::v1

namespace opref::v17 {

/// The inverse of the error function. @see ErfInv_17.md
struct ErfInv : SameShape {
  static constexpr Signature signature{"ErfInv-17", "(data: T) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v17
