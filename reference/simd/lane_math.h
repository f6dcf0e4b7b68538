#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <sleef.h>

#include <numbers>

#include "simd/lanes.h"

/// @file
/// Functions on double vectors. Full effort is right on all doubles. Quick effort serves results
/// that are rounded to f32 or less. Highway's own functions return nonsense outside their
/// stated domain, and the rounding test would certify it: each use here guards that domain.

#if HWY_TARGET == HWY_AVX3
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##d8_##bound##avx512f(__VA_ARGS__)
#elif HWY_TARGET == HWY_AVX2
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##d4_##bound##avx2(__VA_ARGS__)
#elif HWY_TARGET == HWY_SCALAR
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##_##bound(__VA_ARGS__)
#else
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##d2_##bound(__VA_ARGS__)
#endif

namespace opref::simd::OPREF_LEVEL {

using Quick = Lanes<double, Effort::quick>;
using Full = Lanes<double, Effort::full>;

template <Effort effort>
HWY_INLINE Lanes<double, effort> pi_like(Lanes<double, effort> /*x*/) {
  return std::numbers::pi;
}

template <class T, Effort effort>
HWY_INLINE Lanes<T, effort> sqrt(Lanes<T, effort> x) {
  return hn::Sqrt(x.raw);
}

template <class L>
HWY_INLINE L with_sign_of(std::type_identity_t<L> magnitude, L sign) {
  return hn::CopySign(magnitude.raw, sign.raw);
}

/// Raises a magnitude below `least` to it. Zeros stay.
template <Effort effort>
HWY_INLINE auto off_zero(Lanes<double, effort> x, double least) {
  return select(hn::AndNot(x == 0, abs(x) < least), with_sign_of(least, x), x);
}

/// The argument of a gate, a rising function that is 1/2 at zero. For a tiny t, x * gate(t) lies
/// just beside x / 2, which is a tie for every other subnormal x. A somewhat larger t rounds the
/// same way, and does so by a margin that passes the rounding test.
/// @{
HWY_INLINE Quick gate_argument(Quick t) { return off_zero(t, 0x1p-36); }
HWY_INLINE Full gate_argument(Full t) { return t; }
/// @}

/// SLEEF overflows a little early, so the last stretch is e times the one below it.
inline Full exp(Full x) {
  const auto is_last = x > 709.78;
  const Full lower = Full::Vector{OPREF_SLEEF(exp, u10, select(is_last, x - 1, x).raw.raw)};
  return select(is_last, lower * std::numbers::e, lower);
}
inline Full log(Full x) { return Full::Vector{OPREF_SLEEF(log, u10, x.raw.raw)}; }
inline Full tanh(Full x) { return Full::Vector{OPREF_SLEEF(tanh, u10, x.raw.raw)}; }
inline Full erf(Full x) { return Full::Vector{OPREF_SLEEF(erf, u10, x.raw.raw)}; }
inline Full erfc(Full x) { return Full::Vector{OPREF_SLEEF(erfc, u15, x.raw.raw)}; }

/// From the C library, as SLEEF's overflows early too.
inline Full power(Full base, Full exponent) {
  double bases[Full::size];
  double exponents[Full::size];
  base.store(bases);
  exponent.store(exponents);
  for (int64_t i = 0; i < Full::size; ++i) bases[i] = __builtin_pow(bases[i], exponents[i]);
  // The library gives NaN here if the other operand is a signalling NaN.
  return select(hn::Or(exponent == 0, base == 1), 1, Full::load(bases));
}

/// Within 4 ULP.
HWY_INLINE Quick log(Quick x) {
  const auto is_ordinary = hn::And(x > 0, x < __builtin_inf());
  const Quick special = select(x == 0, -__builtin_inf(), select(x < 0, __builtin_nan(""), x));
  return select(is_ordinary, hn::Log(Quick::tag, select(is_ordinary, x, 1).raw), special);
}

/// Within 4 ULP.
HWY_INLINE Quick tanh(Quick x) {
  const Quick magnitude = select(abs(x) < 20, abs(x), 20);
  return select(is_nan(x), x, with_sign_of(hn::Tanh(Quick::tag, magnitude.raw), x));
}

/// The coefficients start with the highest power's.
template <size_t count>
HWY_INLINE Quick polynomial(Quick x, const double (&coefficients)[count]) {
  Quick sum = coefficients[0];
  for (size_t i = 1; i < count; ++i) sum = multiply_add(sum, x, coefficients[i]);
  return sum;
}

/// The exponential that formulas use. On quick vectors it is within 2^-45 from -300 to 300, and
/// constant beyond, where no f32 can tell. The polynomial interpolates e^r at Chebyshev nodes.
/// @{
inline Full formula_exp(Full x) { return exp(x); }
HWY_INLINE Quick formula_exp(Quick x) {
  constexpr double series[] = {
      2.7632640675430236e-06, 2.4884459751751116e-05, 0.0001984119064754424, 0.0013888801749656543,
      0.008333333367311603,   0.04166666704055191,    0.16666666666615648,   0.4999999999943859,
      1.0000000000000013,     1.0000000000000135};
  // ln 2 in two parts; the first is short, so that its multiples are exact.
  constexpr double ln2_high = 0x1.62e42fefap-1;  // NOLINT(modernize-use-std-numbers)
  constexpr double ln2_low = 0x1.cf79abc9e3b3ap-40;
  // Adding this rounds to an integer k, and leaves the exponent field of 2^k in the lowest bits.
  constexpr double shifter = 0x1.8p52 + 1023;

  const Quick bounded = select(abs(x) > 300, with_sign_of(300, x), x);
  const Quick shifted = multiply_add(bounded, std::numbers::log2e, shifter);
  const Quick k = shifted - shifter;
  const Quick r = multiply_add(k, -ln2_low, multiply_add(k, -ln2_high, bounded));
  const auto bits = hn::BitCast(hn::RebindToUnsigned<Quick::Tag>{}, shifted.raw);
  return polynomial(r, series) * hn::BitCast(Quick::tag, hn::ShiftLeft<52>(bits));
}
/// @}

// The two rational functions below are least-squares fits of the relative error at 50 Chebyshev
// nodes, in 120 digits: five rounds of the linear problem P - f Q = 0, each weighted by the round
// before (Sanathanan and Koerner's iteration). All coefficients are positive, so nothing cancels.

/// Within 2^-46. The fit is of erf(x) / x in x^2, up to 5.5, where erf is within 2^-47 of 1.
HWY_INLINE Quick erf(Quick x) {
  constexpr double above[] = {3.566272867395716e-14,  3.555002678620559e-11, 3.4303373872021957e-09,
                              1.0750698589965111e-07, 3.014121677843422e-06, 4.750524445028016e-05,
                              0.0007761962654059196,  0.006416663656130786,  0.06433127921276655,
                              0.21497553599334557,    1.1283791670955186};
  constexpr double below[] = {1.6969985846680605e-12,
                              4.317356419498288e-10,
                              2.0186568108845115e-08,
                              5.936851770716049e-07,
                              1.2502644475820966e-05,
                              0.0001976559824740524,
                              0.002363796120930562,
                              0.020987408323894775,
                              0.1316289256643418,
                              0.5238504416446466,
                              1.0};
  const Quick z = select(abs(x) > 5.5, with_sign_of(5.5, x), x);
  return z * polynomial(z * z, above) / polynomial(z * z, below);
}

/// Within 2^-43.5 up to 10.5, and below 2^-162 from there on. The fit is of erfc(x) e^(x^2), to
/// 2^-45.6. Rounding x^2 adds up to 2^-47, and the exponential its own error.
HWY_INLINE Quick erfc(Quick x) {
  constexpr double above[] = {0.000743648411962464, 0.010704037503119105, 0.0738318086423145,
                              0.31167251645168254,  0.8652623482950249,   1.5837162052565454,
                              1.7903773313595712,   0.9999999999999819};
  constexpr double below[] = {0.0013180825094545494, 0.01897241126201901, 0.1315225537259603,
                              0.5619105998370224,    1.5984205175522592,  3.0736880270442355,
                              3.877180232066967,     2.9187564984512218,  1.0};
  const Quick z = select(abs(x) > 20, 20, abs(x));
  const Quick tail = formula_exp(-z * z) * (polynomial(z, above) / polynomial(z, below));
  return select(x < 0, 2 - tail, tail);
}

/// IEEE 754's pow. Where the result fits f32, the logarithm's error grows by at most 104 times,
/// to 2^-43.
HWY_INLINE Quick power(Quick base, Quick exponent) {
  const auto is_whole = [](Quick x) { return x == hn::Floor(x.raw); };
  const auto is_odd = hn::AndNot(is_whole(exponent * 0.5), is_whole(exponent));
  const auto is_unit = hn::Or(exponent == 0, abs(base) == 1);
  const auto is_complex =
      hn::AndNot(is_whole(exponent), hn::And(-__builtin_inf() < base, base < 0));
  const Quick magnitude = select(is_unit, 1, formula_exp(exponent * log(abs(base))));
  return select(is_complex, __builtin_nan(""),
                select(is_odd, with_sign_of(magnitude, base), magnitude));
}

}  // namespace opref::simd::OPREF_LEVEL
