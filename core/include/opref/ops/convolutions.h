#pragma once

#include "opref/ops/sliding.h"

namespace opref::v1 {

/// Correlates 1D, 2D or 3D data with filters. @see Convolution_1.md
struct Convolution : Sliding {
  static constexpr Signature signature{"Convolution-1",
                                       "(data: T, filters: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  static int64_t terms(Inputs in);
};

/// A Convolution for each group of channels. @see GroupConvolution_1.md
struct GroupConvolution : Sliding {
  static constexpr Signature signature{"GroupConvolution-1",
                                       "(data: T, filters: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
  static int64_t terms(Inputs in);
};

}  // namespace opref::v1
