#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// What an empty segment gives. @see SegmentMax_16.md
enum class FillMode : uint8_t { zero, lowest };
constexpr auto names(FillMode /*mode*/) { return name_table("zero", "lowest"); }

namespace v16 {

/// The greatest elements of each run of rows. @see SegmentMax_16.md
struct SegmentMax {
  static constexpr Signature signature{
      "SegmentMax-16",
      "(data: T, segment_ids: i32|i64, num_segments?: i32|i64) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  FillMode fill_mode;
  /// The type whose lowest value fills. It is no attribute: `dynamic` stands for the data's.
  ElementType fill_type = ElementType::dynamic;

  void attributes(auto& visit) { visit("fill_mode", fill_mode, required); }
  void spell_out(Operands in) { fill_type = in[0].type.element; }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v16

}  // namespace opref
