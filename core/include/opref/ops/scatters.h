#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// The ports of the scatters along an axis.
inline constexpr std::string_view scatter_ports =
    "(data: T, indices: index, updates: T, axis: index) -> (output: T), T: any";

/// How ScatterElementsUpdate applies its updates. @see ScatterElementsUpdate_12.md
enum class ElementsReduction : uint8_t { none, sum, prod, min, max, mean };
constexpr auto names(ElementsReduction /*mode*/) {
  return name_table("none", "sum", "prod", "min", "max", "mean");
}

/// How ScatterNDUpdate applies its updates. @see ScatterNDUpdate_15.md
enum class SlicesReduction : uint8_t { none, sum, sub, prod, min, max };
constexpr auto names(SlicesReduction /*mode*/) {
  return name_table("none", "sum", "sub", "prod", "min", "max");
}

namespace v3 {

/// Replaces slices along an axis. @see ScatterUpdate_3.md
struct ScatterUpdate {
  static constexpr Signature signature{"ScatterUpdate-3", scatter_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Replaces single elements along an axis. @see ScatterElementsUpdate_3.md
struct ScatterElementsUpdate {
  static constexpr Signature signature{"ScatterElementsUpdate-3", scatter_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Replaces slices by tuples of indices. @see ScatterNDUpdate_3.md
struct ScatterNDUpdate {
  static constexpr Signature signature{
      "ScatterNDUpdate-3", "(data: T, indices: i32|i64, updates: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v3

namespace v12 {

/// Replaces single elements along an axis, or combines them with their updates.
/// @see ScatterElementsUpdate_12.md
struct ScatterElementsUpdate {
  static constexpr Signature signature{"ScatterElementsUpdate-12", scatter_ports};
  static constexpr Accuracy accuracy = Accuracy::sum;

  ElementsReduction reduction = ElementsReduction::none;
  bool use_init_val = true;

  void attributes(auto& visit) {
    visit("reduction", reduction);
    visit("use_init_val", use_init_val);
  }
  Accuracy refined_accuracy() const;
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  int64_t terms(Inputs in) const;
};

}  // namespace v12

namespace v15 {

/// Replaces slices by tuples of indices, or combines them with their updates.
/// @see ScatterNDUpdate_15.md
struct ScatterNDUpdate {
  static constexpr Signature signature{
      "ScatterNDUpdate-15",
      "(data: T, indices: i32|i64, updates: T) -> (output: T), T: numeric|boolean"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  SlicesReduction reduction = SlicesReduction::none;

  void attributes(auto& visit) { visit("reduction", reduction); }
  Accuracy refined_accuracy() const;
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
  static int64_t terms(Inputs in);
};

}  // namespace v15

}  // namespace opref
