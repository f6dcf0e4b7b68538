#pragma once

#include <cmath>

#include "simd/lane_math.h"

/// @file
/// The circular and hyperbolic functions and their inverses on double vectors. On quick vectors
/// each is within 2^-44.

namespace opref::simd::OPREF_LEVEL {

inline Full sin(Full x) { return Full::Vector{OPREF_SLEEF(sin, u10, x.raw.raw)}; }
inline Full cos(Full x) { return Full::Vector{OPREF_SLEEF(cos, u10, x.raw.raw)}; }
inline Full tan(Full x) { return Full::Vector{OPREF_SLEEF(tan, u10, x.raw.raw)}; }
inline Full asin(Full x) { return Full::Vector{OPREF_SLEEF(asin, u10, x.raw.raw)}; }
inline Full acos(Full x) { return Full::Vector{OPREF_SLEEF(acos, u10, x.raw.raw)}; }
inline Full atan(Full x) { return Full::Vector{OPREF_SLEEF(atan, u10, x.raw.raw)}; }

HWY_INLINE Full each_lane(double (*function)(double), Full x) {
  double values[Full::size];
  x.store(values);
  for (double& value : values) value = function(value);
  return Full::load(values);
}

/// From the C library, as SLEEF's overflow early.
/// @{
inline Full sinh(Full x) { return each_lane(::sinh, x); }
inline Full cosh(Full x) { return each_lane(::cosh, x); }
inline Full asinh(Full x) { return each_lane(::asinh, x); }
inline Full acosh(Full x) { return each_lane(::acosh, x); }
/// @}
inline Full atanh(Full x) { return Full::Vector{OPREF_SLEEF(atanh, u10, x.raw.raw)}; }

inline constexpr double quarter_turn = std::numbers::pi / 2;

/// Whether some angle is too large for `less_quarter_turns`.
HWY_INLINE bool any_huge(Quick angle) {
  return !hn::AllFalse(Quick::tag, hn::And(abs(angle) > 0x1p24, abs(angle) < __builtin_inf()));
}

/// `angle` - `count` pi / 2, for a whole count below 2^25. Its products with the first two parts of
/// pi / 2 are exact, so that the result keeps its digits beside a multiple too.
HWY_INLINE Quick less_quarter_turns(Quick angle, Quick count) {
  constexpr double parts[] = {0x1.921fb54p+0, 0x1.10b461p-30, 0x1.a62633145c06ep-58};
  for (const double part : parts) angle = multiply_add(count, -part, angle);
  return angle;
}

/// `x`, negated where `shifted`, a sum with `integer_shifter`, is odd.
HWY_INLINE Quick negated_if_odd(Quick x, Quick shifted) {
  return from_bits(hn::Xor(bits_of(x), hn::ShiftLeft<63>(bits_of(shifted))));
}

/// The sine within a quarter turn of zero. The series is of sin(x) / x in x^2.
HWY_INLINE Quick near_sine(Quick x) {
  constexpr double series[] = {-7.374376756800046e-13,  1.6048167456215667e-10,
                               -2.5051881919713963e-08, 2.7557316608657234e-06,
                               -0.00019841269824858625, 0.008333333333282743,
                               -0.16666666666666072,    0.9999999999999999};
  return x * polynomial(x * x, series);
}

HWY_INLINE Quick sin(Quick x) {
  if (any_huge(x)) return sin(Full(x.raw)).raw;
  const Quick shifted = multiply_add(x, std::numbers::inv_pi, integer_shifter);
  const Quick half_turns = shifted - integer_shifter;
  return negated_if_odd(near_sine(less_quarter_turns(x, 2 * half_turns)), shifted);
}

/// The sine of a quarter turn more.
HWY_INLINE Quick cos(Quick x) {
  if (any_huge(x)) return cos(Full(x.raw)).raw;
  const Quick shifted = multiply_add(x, std::numbers::inv_pi, 0.5) + integer_shifter;
  const Quick half_turns = shifted - integer_shifter;
  return negated_if_odd(near_sine(less_quarter_turns(x, multiply_add(half_turns, 2, -1))), shifted);
}

/// Lambert's continued fraction to its eighth term, within an eighth of a turn of zero. An odd
/// count of quarter turns makes that -1 / tan.
HWY_INLINE Quick tan(Quick x) {
  constexpr double above[] = {-36, 6930, -270270, 2027025};
  constexpr double below[] = {1, -630, 51975, -945945, 2027025};
  if (any_huge(x)) return tan(Full(x.raw)).raw;
  const Quick shifted = multiply_add(x, 1 / quarter_turn, integer_shifter);
  const Quick rest = less_quarter_turns(x, shifted - integer_shifter);
  const Quick rise = rest * polynomial(rest * rest, above);
  const Quick run = polynomial(rest * rest, below);
  const auto is_odd = negated_if_odd(1, shifted) < 0;
  return select(is_odd, -run, rise) / select(is_odd, rise, run);
}

/// asin(x) up to 1/2 in magnitude, and acos(|x|) beyond, which is 2 asin(sqrt((1 - |x|) / 2)). The
/// series is of asin(x) / x in x^2.
HWY_INLINE Quick smaller_arc(Quick x) {
  constexpr double series[] = {0.03150477675162431,  -0.011693559679531318, 0.01825637024213353,
                               0.009376473481056654, 0.01432423514994457,   0.017313700945909897,
                               0.022374928823605693, 0.030381820752221768,  0.04464286038603156,
                               0.07499999995624415,  0.16666666666689706,   0.9999999999999998};
  const auto is_steep = abs(x) > 0.5;
  const Quick square = select(is_steep, multiply_add(abs(x), -0.5, 0.5), x * x);
  return select(is_steep, 2 * sqrt(square), x) * polynomial(square, series);
}

HWY_INLINE Quick asin(Quick x) {
  const Quick arc = smaller_arc(x);
  return select(abs(x) > 0.5, with_sign_of(quarter_turn - arc, x), arc);
}

HWY_INLINE Quick acos(Quick x) {
  const Quick arc = smaller_arc(x);
  return select(x > 0.5, arc, select(x < -0.5, pi_like(x), quarter_turn) - arc);
}

/// Turns the point (1, |x|) back by a multiple of pi / 4, to within pi / 8 of the axis. The series
/// is of atan(x) / x in x^2.
HWY_INLINE Quick atan(Quick x) {
  constexpr double series[] = {-0.025313713232439115, 0.05024559956890233,  -0.06505921605870474,
                               0.07673525420602918,   -0.09089529009171479, 0.11111048801310983,
                               -0.14285712660062908,  0.19999999978367689,  -0.3333333333322129,
                               0.999999999999999};
  const Quick size = abs(x);
  const auto by_slope = [&](Quick flat, Quick diagonal, Quick steep) {
    return select(size < std::numbers::sqrt2 - 1, flat,
                  select(size < std::numbers::sqrt2 + 1, diagonal, steep));
  };
  const Quick slope = by_slope(size, size - 1, -1) / by_slope(1, size + 1, size);
  const Quick turned = by_slope(0, quarter_turn / 2, quarter_turn);
  return with_sign_of(multiply_add(slope, polynomial(slope * slope, series), turned), x);
}

HWY_INLINE Quick sinh(Quick x) {
  const Quick growth = expm1(abs(x));
  return with_sign_of(0.5 * (growth + growth / (growth + 1)), x);
}

HWY_INLINE Quick cosh(Quick x) {
  const Quick rising = formula_exp(x);
  return 0.5 * rising + 0.5 / rising;
}

HWY_INLINE Quick asinh(Quick x) {
  const Quick size = abs(x);
  const Quick y = log1p(size + x * x / (1 + sqrt(multiply_add(x, x, 1))));
  return select(size < __builtin_inf(), with_sign_of(y, x), x);
}

HWY_INLINE Quick acosh(Quick x) {
  const Quick excess = x - 1;
  return select(x < 1, __builtin_nan(""), log1p(excess + sqrt(excess * (x + 1))));
}

HWY_INLINE Quick atanh(Quick x) {
  const Quick size = abs(x);
  return select(size > 1, __builtin_nan(""), with_sign_of(0.5 * log1p(2 * size / (1 - size)), x));
}

}  // namespace opref::simd::OPREF_LEVEL
