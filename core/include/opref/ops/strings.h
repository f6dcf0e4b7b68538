#pragma once

#include "opref/ops/definition.h"

namespace opref::v15 {

/// Cuts strings out of a run of bytes. @see StringTensorPack_15.md
struct StringTensorPack {
  static constexpr Signature signature{
      "StringTensorPack-15",
      "(begins: T_IDX, ends: T_IDX, symbols: u8) -> (output: string), T_IDX: i32|i64"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Joins strings into one run of bytes. @see StringTensorUnpack_15.md
struct StringTensorUnpack {
  static constexpr Signature signature{"StringTensorUnpack-15",
                                       "(data: string) -> (begins: i32, ends: i32, symbols: u8)"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace opref::v15
