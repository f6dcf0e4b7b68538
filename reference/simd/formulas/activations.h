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

struct Prelu : Formula<2, Rounding::single> {
  static auto real(auto x, auto slope) { return select(x < 0, x * slope, x); }
};

struct Sigmoid : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return 1 / (1 + formula_exp(-x)); }
};

struct Swish : Formula<2, Rounding::tested> {
  static auto real(const auto& x, const auto& beta) {
    const auto t = gate_argument(beta * x);
    return select(t == -__builtin_inf(), with_sign_of(0, x), x / (1 + formula_exp(-t)));
  }
};

/// 1 + erf(z) would cancel for a negative z; erfc(-z) does not.
struct GeluErf : Formula<1, Rounding::tested> {
  template <class Number>
  static Number real(const Number& x) {
    // From -40 down, the result rounds to -0 even in f64.
    const Number bounded = select(x < -40, -40, x);
    return bounded * (0.5 * erfc(gate_argument(bounded) * -sqrt(Number(0.5))));
  }
};

/// (1 + tanh(z)) / 2 is the sigmoid of 2z, which does not cancel.
struct GeluTanh : Formula<1, Rounding::tested> {
  template <class Number>
  static Number real(const Number& x) {
    const Number cubic = Number(44'715) / 1'000'000;
    return Swish::real(x, sqrt(8 / pi_like(x)) * (1 + cubic * x * x));
  }
};

/// The sum is exact unless the result rounds to 1/2 anyway, and a double over 6 rounds onto a tie
/// of a narrower type only if it is one.
struct HSigmoid : Formula<1, Rounding::proven> {
  static auto real(auto x) { return minimum(maximum(x + 3, 0), 6) / 6; }
};

/// From 1/16 up the product is exact too. Below, it was checked on every f32.
struct HSwish : Formula<1, Rounding::proven> {
  static auto real(auto x) {
    const auto bounded = select(x < -3, -3, x);
    // Even a tiny x must move the sum, since it breaks the tie of a subnormal x / 2.
    return select(x > 3, x, bounded * (off_zero(bounded, 0x1p-51) + 3) / 6);
  }
};

}  // namespace opref::formula
