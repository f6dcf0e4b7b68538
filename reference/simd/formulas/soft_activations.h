#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

/// The part of x that an exponential linear unit bends. Its factor has at most 53 bits, so from
/// -100 down, e^x is too small to matter, except that it breaks a tie. At -inf it breaks none.
template <class Number>
Number bent_part(const Number& x) {
  return select(x > 0, 0, select(x < -100, select(x == -__builtin_inf(), x, -100), x));
}

struct Elu : Formula<2, Rounding::tested> {
  template <class Number>
  static Number real(const Number& x, const Number& alpha) {
    return select(x > 0, x, scaled_expm1(Number(1), alpha, bent_part(x)));
  }
};

struct Selu : Formula<3, Rounding::tested> {
  static auto real(const auto& x, const auto& alpha, const auto& lambda) {
    return select(x > 0, tie_free_product(lambda, x), scaled_expm1(lambda, alpha, bent_part(x)));
  }
};

struct HardSigmoid : Formula<3, Rounding::settled> {
  static auto real(auto x, auto alpha, auto beta) { return saturated(alpha * x + beta); }
  static auto settled(auto x, auto alpha, auto beta) {
    const auto line = alpha * x + beta;
    return saturated(select(abs(line) < __builtin_inf(), sum_to_odd(alpha * x, beta), line));
  }
  static auto saturated(auto line) { return minimum(maximum(line, 0), 1); }
};

struct SoftPlus : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return select(x > 0, x, 0) + log1p(formula_exp(-abs(x))); }
};

/// tanh(ln(1 + e)) is n / (n + 2), for n = e (e + 2).
struct Mish : Formula<1, Rounding::tested> {
  template <class Number>
  static Number real(const Number& x) {
    // Even in f64 the result rounds to -0 from -800 down, and to x from 40 up.
    const Number bounded = select(x < -800, -800, x);
    const Number e = formula_exp(select(x > 40, 40, bounded));
    const Number n = e * (e + 2);
    return bounded * (n / (n + 2));
  }
};

struct SoftSign : Formula<1, Rounding::tested> {
  template <class Number>
  static Number real(const Number& x) {
    // From 2^60 on, the result rounds to 1 even in f64.
    const Number bounded = select(abs(x) > 0x1p60, with_sign_of(0x1p60, x), x);
    return bounded / (1 + abs(bounded));
  }
};

}  // namespace opref::formula
