#pragma once

#include "opref/ops/elementwise.h"

namespace opref::v1 {

/// Changes the element type. @see Convert_1.md
struct Convert : SameShape {
  static constexpr Signature signature{
      "Convert-1",
      "(data: T) -> (output: destination_type), T: numeric|boolean|nf4|f8e8m0, "
      "destination_type: numeric|boolean|nf4|f8e8m0"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  ElementType destination_type;

  void attributes(auto& visit) { visit("destination_type", destination_type, required); }
  void evaluate(Inputs in, Outputs out) const;
  Intervals bounds(Operands in) const;
};

/// Changes the element type to that of another tensor. @see ConvertLike_1.md
struct ConvertLike : SameShape {
  static constexpr Signature signature{
      "ConvertLike-1",
      "(data: T1, like: T2) -> (output: T2), T1: numeric|boolean|nf4|f8e8m0, "
      "T2: numeric|boolean|nf4|f8e8m0"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static void evaluate(Inputs in, Outputs out);
  static Intervals bounds(Operands in);
};

}  // namespace opref::v1

namespace opref::v14 {

/// Brings two tensors to one element type. @see ConvertPromoteTypes_14.md
struct ConvertPromoteTypes {
  static constexpr Signature signature{"ConvertPromoteTypes-14",
                                       "(a: T1, b: T2) -> (promoted_a: T, promoted_b: T), "
                                       "T1: f64|f32|f16|bf16|f8e4m3|f8e5m2|index|i4|u4|u1|boolean, "
                                       "T2: f64|f32|f16|bf16|f8e4m3|f8e5m2|index|i4|u4|u1|boolean, "
                                       "T: numeric|boolean|nf4|f8e8m0"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  bool promote_unsafe = false;
  bool pytorch_scalar_promotion = false;
  ElementType u64_integer_promotion_target = ElementType::f32;

  void attributes(auto& visit) {
    visit("promote_unsafe", promote_unsafe);
    visit("pytorch_scalar_promotion", pytorch_scalar_promotion);
    visit("u64_integer_promotion_target", u64_integer_promotion_target);
  }
  Types infer(Operands in) const;
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v14
