#pragma once

#include "opref/ops/elementwise.h"

/// @file
/// The circular and hyperbolic functions and their inverses. Tanh is in functions.h.

namespace opref::v1 {

/// The sine. @see Sin_1.md
struct Sin : SameShape {
  static constexpr Signature signature{"Sin-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = -1, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

/// The cosine. @see Cos_1.md
struct Cos : SameShape {
  static constexpr Signature signature{"Cos-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = -1, .highest = 1};

  static void evaluate(Inputs in, Outputs out);
};

/// The tangent. @see Tan_1.md
struct Tan : SameShape {
  static constexpr Signature signature{"Tan-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

/// The inverse sine. @see Asin_1.md
struct Asin : SameShape {
  static constexpr Signature signature{"Asin-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

/// The inverse cosine. @see Acos_1.md
struct Acos : SameShape {
  static constexpr Signature signature{"Acos-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = 0};

  static void evaluate(Inputs in, Outputs out);
};

/// The inverse tangent. @see Atan_1.md
struct Atan : SameShape {
  static constexpr Signature signature{"Atan-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

/// The hyperbolic sine. @see Sinh_1.md
struct Sinh : SameShape {
  static constexpr Signature signature{"Sinh-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

/// The hyperbolic cosine. @see Cosh_1.md
struct Cosh : SameShape {
  static constexpr Signature signature{"Cosh-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = 1};

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v1

namespace opref::v3 {

/// The inverse hyperbolic sine. @see Asinh_3.md
struct Asinh : SameShape {
  static constexpr Signature signature{"Asinh-3", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

/// The inverse hyperbolic cosine. @see Acosh_3.md
struct Acosh : SameShape {
  static constexpr Signature signature{"Acosh-3", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;
  static constexpr Slack slack{.lowest = 0};

  static void evaluate(Inputs in, Outputs out);
};

/// The inverse hyperbolic tangent. @see Atanh_3.md
struct Atanh : SameShape {
  static constexpr Signature signature{"Atanh-3", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::function;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v3
