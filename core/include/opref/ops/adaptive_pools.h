#pragma once

#include "opref/ops/definition.h"

namespace opref::v8 {

/// The means of as many windows as an input asks for. @see AdaptiveAvgPool_8.md
struct AdaptiveAvgPool {
  static constexpr Signature signature{"AdaptiveAvgPool-8",
                                       "(data: T, output_shape: i32|i64) -> (output: T), T: float"};
  static constexpr Accuracy accuracy = Accuracy::mean;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
  static int64_t terms(Inputs in);
};

/// The greatest elements of such windows, and their indices. @see AdaptiveMaxPool_8.md
struct AdaptiveMaxPool {
  static constexpr Signature signature{
      "AdaptiveMaxPool-8",
      "(data: T, output_shape: i32|i64) -> (output: T, indices: index_element_type), "
      "T: float, index_element_type: i64|i32"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  ElementType index_element_type = ElementType::i64;

  void attributes(auto& visit) { visit("index_element_type", index_element_type); }
  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v8
