#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

/// The base of a rounding to whole numbers, which leaves integers alone.
struct ToWhole : Formula<1, Rounding::single> {
  static auto integer(auto x) { return x; }
};

struct Floor : ToWhole {
  static auto real(auto x) { return whole_below(x); }
};

struct Ceiling : ToWhole {
  static auto real(auto x) { return -whole_below(-x); }
};

struct RoundToEven : ToWhole {
  static auto real(auto x) { return nearest_whole(x); }
};

/// Adding a half is exact only on a tie.
struct RoundAway : ToWhole {
  static auto real(auto x) {
    const auto nearest = nearest_whole(x);
    return select(abs(x - nearest) == 0.5, x + with_sign_of(0.5, x), nearest);
  }
};

struct Sign : Formula<1, Rounding::single> {
  static auto real(auto x) { return select(x == 0, 0, select(is_nan(x), x, with_sign_of(1, x))); }
  static auto integer(auto x) { return x > 0 ? 1 : -int{x != 0}; }
};

}  // namespace opref::formula
