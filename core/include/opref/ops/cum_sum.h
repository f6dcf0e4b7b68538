#pragma once

#include "opref/ops/definition.h"

namespace opref::v3 {

/// Running sums along an axis. @see CumSum_3.md
struct CumSum {
  static constexpr Signature signature{"CumSum-3",
                                       "(data: T, axis?: i32|i64) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::sum;

  bool exclusive = false;
  bool reverse = false;

  void attributes(auto& visit) {
    visit("exclusive", exclusive);
    visit("reverse", reverse);
  }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
  static int64_t terms(Inputs in);
};

}  // namespace opref::v3
