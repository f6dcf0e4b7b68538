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

using Bits = hn::Vec<hn::RebindToUnsigned<Quick::Tag>>;

HWY_INLINE Bits bits_of(Quick x) { return hn::BitCast(hn::RebindToUnsigned<Quick::Tag>{}, x.raw); }
HWY_INLINE Quick from_bits(Bits bits) { return hn::BitCast(Quick::tag, bits); }

/// Adding this rounds a number to an integer, and leaves that in the lowest bits.
inline constexpr double integer_shifter = 0x1.8p52;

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
inline Full expm1(Full x) { return Full::Vector{OPREF_SLEEF(expm1, u10, x.raw.raw)}; }
inline Full log1p(Full x) { return Full::Vector{OPREF_SLEEF(log1p, u10, x.raw.raw)}; }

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

/// The coefficients start with the highest power's. Those of the functions below interpolate at
/// Chebyshev nodes.
template <Effort effort, size_t count>
HWY_INLINE auto polynomial(Lanes<double, effort> x, const double (&coefficients)[count]) {
  Lanes<double, effort> sum = coefficients[0];
  for (size_t i = 1; i < count; ++i) sum = multiply_add(sum, x, coefficients[i]);
  return sum;
}

/// e^x as `power_of_two` times e^`rest`, for x limited to between -300 and 300. No f32 can tell
/// what lies beyond.
struct SplitExponential {
  Quick power_of_two;
  Quick rest;  ///< At most ln(2) / 2 in magnitude.
};

HWY_INLINE SplitExponential split_exponential(Quick x) {
  // ln 2 in two parts; the first is short, so that its multiples are exact.
  constexpr double ln2_high = 0x1.62e42fefap-1;  // NOLINT(modernize-use-std-numbers)
  constexpr double ln2_low = 0x1.cf79abc9e3b3ap-40;
  // Adding this rounds to an integer k, and leaves the exponent field of 2^k in the lowest bits.
  constexpr double shifter = integer_shifter + 1023;

  const Quick bounded = select(abs(x) > 300, with_sign_of(300, x), x);
  const Quick shifted = multiply_add(bounded, std::numbers::log2e, shifter);
  const Quick k = shifted - shifter;
  return {from_bits(hn::ShiftLeft<52>(bits_of(shifted))),
          multiply_add(k, -ln2_low, multiply_add(k, -ln2_high, bounded))};
}

/// The exponential that formulas use. On quick vectors it is within 2^-45 from -300 to 300, and
/// constant beyond.
/// @{
inline Full formula_exp(Full x) { return exp(x); }
HWY_INLINE Quick formula_exp(Quick x) {
  constexpr double series[] = {
      2.7632640675430236e-06, 2.4884459751751116e-05, 0.0001984119064754424, 0.0013888801749656543,
      0.008333333367311603,   0.04166666704055191,    0.16666666666615648,   0.4999999999943859,
      1.0000000000000013,     1.0000000000000135};
  const auto [power_of_two, rest] = split_exponential(x);
  return polynomial(rest, series) * power_of_two;
}
/// @}

/// Within 2^-48 from -300 to 300, and constant beyond. The series is of (e^r - 1) / r.
HWY_INLINE Quick expm1(Quick x) {
  constexpr double series[] = {
      2.7620088445409746e-07, 2.763265575933203e-06, 2.4801521295954376e-05, 0.0001984119061583585,
      0.0013888888917213717,  0.008333333367332009,  0.04166666666662413,    0.16666666666615607,
      0.5000000000000001,     1.0000000000000013};
  const auto [power_of_two, rest] = split_exponential(x);
  return with_sign_of(multiply_add(rest * polynomial(rest, series), power_of_two, power_of_two - 1),
                      x);
}

/// Within 2^-50, for an x that is not negative. If 2^k is near 1 + x, the logarithm is
/// k ln(2) + 2 atanh(f) for f = (1 + x - 2^k) / (1 + x + 2^k). The series is of 2 atanh(f) / f in
/// f^2.
HWY_INLINE Quick log1p(Quick x) {
  constexpr double series[] = {0.16837803381159233, 0.18121922828201514, 0.22223434896606797,
                               0.28571416016316087, 0.4000000006177097,  0.6666666666655285,
                               2.0000000000000004};
  const Bits exponent_field = hn::ShiftRight<52>(bits_of((x + 1) * std::numbers::sqrt2));
  const Quick power_of_two = from_bits(hn::ShiftLeft<52>(exponent_field));
  const Quick k =
      from_bits(hn::Or(exponent_field, bits_of(integer_shifter))) - (integer_shifter + 1023);
  const Quick f = (x + (1 - power_of_two)) / (x + (1 + power_of_two));
  return select(x < __builtin_inf(),
                multiply_add(k, std::numbers::ln2, f * polynomial(f * f, series)), x);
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
