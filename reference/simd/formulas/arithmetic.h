#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

struct Add : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return a + b; }
  static auto integer(auto a, auto b) { return wrapping(a) + wrapping(b); }
};

using Arithmetic = List<Add>;

}  // namespace opref::formula
