#pragma once

#include "opref/ops/elementwise.h"

namespace opref {

/// An op that rounds to whole numbers, and so leaves integers alone.
struct ToWhole : SameShape {
  static Intervals bounds(Operands in) { return in[0].intervals().value_or(Intervals{}); }
};

/// Where Round takes a number that lies halfway between two whole ones. @see Round_5.md
enum class RoundMode : uint8_t { half_to_even, half_away_from_zero };
constexpr auto names(RoundMode /*mode*/) {
  return name_table("half_to_even", "half_away_from_zero");
}

namespace v1 {

/// Rounds down. @see Floor_1.md
struct Floor : ToWhole {
  static constexpr Signature signature{"Floor-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

/// Rounds up. @see Ceiling_1.md
struct Ceiling : ToWhole {
  static constexpr Signature signature{"Ceiling-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

/// -1, 0 or 1. @see Sign_1.md
struct Sign : SameShape {
  static constexpr Signature signature{"Sign-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v1

namespace v5 {

/// Rounds to the nearest whole number. @see Round_5.md
struct Round : ToWhole {
  static constexpr Signature signature{"Round-5", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  RoundMode mode = RoundMode::half_to_even;

  void attributes(auto& visit) { visit("mode", mode); }
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v5

}  // namespace opref
