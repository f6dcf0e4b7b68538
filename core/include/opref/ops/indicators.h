#pragma once

#include "opref/ops/definition.h"
#include "opref/reference/indicator.h"

namespace opref {

namespace reference {

/// The names of the modes. @see OneHot_16.md
constexpr auto names(NegativeIndices /*mode*/) {
  return name_table("ignore_negative|ignore-negative", "normalize");
}

}  // namespace reference

namespace v1 {

/// Marks the position that each index names along a new axis. @see OneHot_1.md
struct OneHot {
  static constexpr Signature signature{
      "OneHot-1",
      "(indices: index, depth: index, on_value: T, off_value: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t axis;

  void attributes(auto& visit) { visit("axis", axis, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v9 {

/// Makes matrices with ones on one diagonal. @see Eye_9.md
struct Eye {
  static constexpr Signature signature{
      "Eye-9",
      "(num_rows: i64|i32, num_columns: i64|i32, diagonal_index: i64|i32, batch_shape?: i64|i32) "
      "-> (output: output_type), output_type: numeric|boolean"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  ElementType output_type;

  void attributes(auto& visit) { visit("output_type", output_type, required); }
  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v9

namespace v16 {

/// Marks the position that each index names along a new axis. @see OneHot_16.md
struct OneHot {
  static constexpr Signature signature{
      "OneHot-16",
      "(indices: index, depth: index, on_value: T, off_value: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t axis;
  reference::NegativeIndices negative_indices_mode = reference::NegativeIndices::ignore_negative;

  void attributes(auto& visit) {
    visit("axis", axis, required);
    visit("negative_indices_mode", negative_indices_mode);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v16

}  // namespace opref
