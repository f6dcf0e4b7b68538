#pragma once

#include "opref/ops/elementwise.h"
#include "opref/reference/arithmetic.h"

namespace opref::v1 {

/// a + b. @see Add_1.md
struct Add : Binary<reference::add> {
  static constexpr Signature signature{"Add-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a - b. @see Subtract_1.md
struct Subtract : Binary<reference::subtract> {
  static constexpr Signature signature{"Subtract-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a * b. @see Multiply_1.md
struct Multiply : Binary<reference::multiply> {
  static constexpr Signature signature{"Multiply-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a / b. @see Divide_1.md
struct Divide : Broadcasting {
  static constexpr Signature signature{"Divide-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;
  static constexpr Slack slack{.ulps = 2.5};

  bool pythondiv = true;

  void attributes(auto& visit) {
    Broadcasting::attributes(visit);
    visit("pythondiv", pythondiv, {.ir_name = "m_pythondiv"});
  }
  void evaluate(Inputs in, Outputs out) const;
  Intervals bounds(Operands in) const;
};

/// The remainder of a / b, with the sign of a. @see Mod_1.md
struct Mod : Binary<reference::mod> {
  static constexpr Signature signature{"Mod-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// The remainder of a / b, with the sign of b. @see FloorMod_1.md
struct FloorMod : Binary<reference::floor_mod> {
  static constexpr Signature signature{"FloorMod-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// -x. @see Negative_1.md
struct Negative : SameShape {
  static constexpr Signature signature{"Negative-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

/// The greater of a and b. @see Maximum_1.md
struct Maximum : Binary<reference::maximum> {
  static constexpr Signature signature{"Maximum-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  Intervals bounds(Operands in) const;
};

/// The lesser of a and b. @see Minimum_1.md
struct Minimum : Binary<reference::minimum> {
  static constexpr Signature signature{"Minimum-1", "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  Intervals bounds(Operands in) const;
};

/// (a - b)^2. @see SquaredDifference_1.md
struct SquaredDifference : Binary<reference::squared_difference> {
  static constexpr Signature signature{"SquaredDifference-1",
                                       "(a: T, b: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::composite;
};

}  // namespace opref::v1
