#pragma once

#include "opref/ops/elementwise.h"
#include "opref/reference/logic.h"

namespace opref {

namespace v1 {

/// The ports of the two comparisons that need no order.
inline constexpr std::string_view equality_ports =
    "(a: T, b: T) -> (output: boolean), T: numeric|boolean|string";

/// The ports of the other comparisons.
inline constexpr std::string_view comparison_ports =
    "(a: T, b: T) -> (output: boolean), T: numeric|boolean";

/// a == b. @see Equal_1.md
struct Equal : Binary<reference::equal> {
  static constexpr Signature signature{"Equal-1", equality_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a != b. @see NotEqual_1.md
struct NotEqual : Binary<reference::not_equal> {
  static constexpr Signature signature{"NotEqual-1", equality_ports};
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

/// The ports of every logical op on two operands.
inline constexpr std::string_view logical_ports = "(a: T, b: T) -> (output: T), T: boolean";

/// a and b. @see LogicalAnd_1.md
struct LogicalAnd : Binary<reference::bitwise_and> {
  static constexpr Signature signature{"LogicalAnd-1", logical_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a or b. @see LogicalOr_1.md
struct LogicalOr : Binary<reference::bitwise_or> {
  static constexpr Signature signature{"LogicalOr-1", logical_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// a or b, but not both. @see LogicalXor_1.md
struct LogicalXor : Binary<reference::bitwise_xor> {
  static constexpr Signature signature{"LogicalXor-1", logical_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  Intervals bounds(Operands in) const;
};

/// Another name for LogicalXor. @see Xor_1.md
struct Xor : LogicalXor {
  static constexpr Signature signature{"Xor-1", logical_ports};
};

/// Not x. @see LogicalNot_1.md
struct LogicalNot : SameShape {
  static constexpr Signature signature{"LogicalNot-1", "(data: T) -> (output: T), T: boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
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

namespace v10 {

/// The ports of every test of floats.
inline constexpr std::string_view test_ports = "(data: T) -> (output: boolean), T: float";

/// Whether x is neither infinite nor NaN. @see IsFinite_10.md
struct IsFinite : SameShape {
  static constexpr Signature signature{"IsFinite-10", test_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

/// Whether x is infinite. @see IsInf_10.md
struct IsInf : SameShape {
  static constexpr Signature signature{"IsInf-10", test_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  bool detect_negative = true;
  bool detect_positive = true;

  void attributes(auto& visit) {
    visit("detect_negative", detect_negative);
    visit("detect_positive", detect_positive);
  }
  void evaluate(Inputs in, Outputs out) const;
};

/// Whether x is NaN. @see IsNaN_10.md
struct IsNaN : SameShape {
  static constexpr Signature signature{"IsNaN-10", test_ports};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v10

namespace v13 {

/// a & b. @see BitwiseAnd_13.md
struct BitwiseAnd : Binary<reference::bitwise_and> {
  static constexpr Signature signature{"BitwiseAnd-13",
                                       "(a: T, b: T) -> (output: T), T: integer|boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;
};

/// a | b. @see BitwiseOr_13.md
struct BitwiseOr : Binary<reference::bitwise_or> {
  static constexpr Signature signature{"BitwiseOr-13",
                                       "(a: T, b: T) -> (output: T), T: integer|boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;
};

/// a ^ b. @see BitwiseXor_13.md
struct BitwiseXor : Binary<reference::bitwise_xor> {
  static constexpr Signature signature{"BitwiseXor-13",
                                       "(a: T, b: T) -> (output: T), T: integer|boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;
};

/// ~x. @see BitwiseNot_13.md
struct BitwiseNot : SameShape {
  static constexpr Signature signature{"BitwiseNot-13",
                                       "(data: T) -> (output: T), T: integer|boolean"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v13

namespace v15 {

/// Moves the bits of a up by b places. @see BitwiseLeftShift_15.md
struct BitwiseLeftShift : Binary<reference::left_shift> {
  static constexpr Signature signature{"BitwiseLeftShift-15",
                                       "(a: T, b: T) -> (output: T), T: integer"};
  static constexpr Accuracy accuracy = Accuracy::exact;
};

/// Moves the bits of a down by b places. @see BitwiseRightShift_15.md
struct BitwiseRightShift : Binary<reference::right_shift> {
  static constexpr Signature signature{"BitwiseRightShift-15",
                                       "(a: T, b: T) -> (output: T), T: integer"};
  static constexpr Accuracy accuracy = Accuracy::exact;
};

}  // namespace v15

}  // namespace opref
