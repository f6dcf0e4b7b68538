#pragma once

#include "opref/ops/elementwise.h"
#include "opref/reference/logic.h"

namespace opref {

namespace v1 {

/// The ports of every comparison.
inline constexpr std::string_view comparison_ports =
    "(a: T, b: T) -> (output: boolean), T: numeric|boolean";

/// a == b. @see Equal_1.md
struct Equal : Binary<reference::equal> {
  static constexpr Signature signature{"Equal-1", comparison_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a != b. @see NotEqual_1.md
struct NotEqual : Binary<reference::not_equal> {
  static constexpr Signature signature{"NotEqual-1", comparison_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a < b. @see Less_1.md
struct Less : Binary<reference::less> {
  static constexpr Signature signature{"Less-1", comparison_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a <= b. @see LessEqual_1.md
struct LessEqual : Binary<reference::less_equal> {
  static constexpr Signature signature{"LessEqual-1", comparison_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a > b. @see Greater_1.md
struct Greater : Binary<reference::greater> {
  static constexpr Signature signature{"Greater-1", comparison_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a >= b. @see GreaterEqual_1.md
struct GreaterEqual : Binary<reference::greater_equal> {
  static constexpr Signature signature{"GreaterEqual-1", comparison_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// Takes each element from one of two tensors. @see Select_1.md
struct Select : Broadcasting {
  static constexpr Signature signature{
      "Select-1", "(condition: boolean, then_value: T, else_value: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  Intervals bounds(Operands in) const;
};

}  // namespace v1

namespace v13 {

/// a & b. @see BitwiseAnd_13.md
struct BitwiseAnd : Binary<reference::bitwise_and> {
  static constexpr Signature signature{"BitwiseAnd-13",
                                       "(a: T, b: T) -> (output: T), T: integer|boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;
};

}  // namespace v13

}  // namespace opref
