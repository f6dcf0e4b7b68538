#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

struct Relu : Formula<1, Rounding::single> {
  static auto real(auto x) { return maximum(x, 0); }
  static auto integer(auto x) { return x > 0 ? x : 0; }
};

struct Clamp : Formula<3, Rounding::single> {
  static auto real(auto x, auto low, auto high) { return minimum(maximum(x, low), high); }
  static auto integer(auto x, auto low, auto high) {
    const auto raised = x < low ? low : x;
    return raised > high ? high : raised;
  }
};

using Activations = List<Relu, Clamp>;

}  // namespace opref::formula
