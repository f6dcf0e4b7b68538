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

/// How a BinaryConvolution reads its bits. @see BinaryConvolution_1.md
enum class BinaryMode : uint8_t { xnor_popcount };
constexpr auto names(BinaryMode /*mode*/) { return name_table("xnor-popcount"); }

/// A 2D Convolution of bits that stand for 1 and -1. @see BinaryConvolution_1.md
struct BinaryConvolution : Sliding {
  static constexpr Signature signature{"BinaryConvolution-1",
                                       "(data: T, filters: u1) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  BinaryMode mode = BinaryMode::xnor_popcount;
  double pad_value = 0;

  void attributes(auto& visit) {
    Sliding::attributes(visit);
    visit("mode", mode);
    visit("pad_value", pad_value);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace opref::v1
