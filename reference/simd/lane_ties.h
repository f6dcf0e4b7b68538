#pragma once

#include "simd/lane_math.h"

/// @file
/// Products that short factors, such as 1.5, put on or just beside a tie for whole ranges of x.
/// Each of those would fail the rounding test. So quick vectors move them by `tie_margin`, to the
/// side where they round anyway. That passes no other boundary: all have at most 25 bits.

namespace opref::simd::OPREF_LEVEL {

inline constexpr double tie_margin = 0x1p-36;

/// Whether it has at most 25 significant bits.
HWY_INLINE Quick::Mask is_short(Quick x) {
  return x == from_bits(hn::ShiftLeft<28>(hn::ShiftRight<28>(bits_of(x))));
}

/// a * b, for factors that fit f32.
/// @{
inline Full tie_free_product(Full a, Full b) { return a * b; }
HWY_INLINE Quick tie_free_product(Quick a, Quick b) {
  const hn::RebindToUnsigned<Quick::Tag> tag;
  const Quick product = a * b;
  // In whichever type it is a tie, it rounds away from zero if the bit above its lowest one is set.
  const Bits significand =
      hn::Or(hn::ShiftRight<12>(hn::ShiftLeft<12>(bits_of(product))), hn::Set(tag, 1ULL << 52));
  const Bits lowest = hn::And(significand, hn::Sub(hn::Zero(tag), significand));
  const auto rounds_inward = hn::RebindMask(
      Quick::tag, hn::Eq(hn::And(significand, hn::ShiftLeft<1>(lowest)), hn::Zero(tag)));
  const Quick factor = select(rounds_inward, Quick(1 - tie_margin), 1 + tie_margin);
  return select(is_short(product), product * factor, product);
}
/// @}

/// a * b * (e^x - 1), for an x that is not positive. Double must hold a * b exactly on quick
/// vectors.
/// @{
inline Full scaled_expm1(Full a, Full b, Full x) { return a * (b * expm1(x)); }
HWY_INLINE Quick scaled_expm1(Quick a, Quick b, Quick x) {
  const Quick scale = a * b;
  // For a tiny x and for a large one, the result falls just short of this.
  const Quick asymptote = scale * select(x < -1, -1, x);
  const auto is_close = hn::Or(x > -tie_margin, hn::And(-__builtin_inf() < x, x < -25));
  const auto could_tie = hn::And(is_short(scale), is_short(asymptote));
  return select(hn::And(is_close, could_tie), asymptote * (1 - tie_margin), scale * expm1(x));
}
/// @}

}  // namespace opref::simd::OPREF_LEVEL
