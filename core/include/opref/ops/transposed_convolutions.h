#pragma once

#include "opref/ops/sliding.h"

namespace opref {

/// What the transposed convolutions share: their window slides over the output.
struct TransposedSliding : Sliding {
  Integers output_padding;

  void attributes(auto& visit) {
    Sliding::attributes(visit);
    visit("output_padding", output_padding);
  }

  void spell_out(Operands in);
  int64_t terms(Inputs in) const;
};

namespace v1 {

/// The transpose of a Convolution. @see ConvolutionBackpropData_1.md
struct ConvolutionBackpropData : TransposedSliding {
  static constexpr Signature signature{
      "ConvolutionBackpropData-1",
      "(data: T, filters: T, output_shape?: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// The transpose of a GroupConvolution. @see GroupConvolutionBackpropData_1.md
struct GroupConvolutionBackpropData : TransposedSliding {
  static constexpr Signature signature{
      "GroupConvolutionBackpropData-1",
      "(data: T, filters: T, output_shape?: index) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1
}  // namespace opref
