#pragma once

#include "opref/ops/definition.h"

namespace opref {

namespace v3 {

/// The bucket of each element, among buckets with given boundaries. @see Bucketize_3.md
struct Bucketize {
  static constexpr Signature signature{"Bucketize-3",
                                       "(data: T, buckets: T_BOUNDARIES) -> (output: output_type), "
                                       "T: numeric, T_BOUNDARIES: numeric, output_type: i64|i32"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  ElementType output_type = ElementType::i64;
  bool with_right_bound = true;

  void attributes(auto& visit) {
    visit("output_type", output_type);
    visit("with_right_bound", with_right_bound);
  }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v3

namespace v15 {

/// Where values belong in sorted sequences. @see SearchSorted_15.md
struct SearchSorted {
  static constexpr Signature signature{
      "SearchSorted-15",
      "(sorted_sequence: T, values: T) -> (output: output_type), T: numeric, output_type: i64|i32"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  bool right_mode = false;
  ElementType output_type = ElementType::i64;

  void attributes(auto& visit) {
    visit("right_mode", right_mode);
    visit("output_type", output_type);
  }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v15

namespace v17 {

/// Counts the elements in bins of equal width. @see Histc_17.md
struct Histc {
  static constexpr Signature signature{"Histc-17", "(data: T) -> (output: numeric), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  int64_t bins = 100;
  double min = 0;
  double max = 0;
  bool preserve_input_type = true;

  void attributes(auto& visit) {
    visit("bins", bins);
    visit("min", min);
    visit("max", max);
    visit("preserve_input_type", preserve_input_type);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v17

}  // namespace opref
