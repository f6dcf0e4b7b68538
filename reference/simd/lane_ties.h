#pragma once

#include "simd/lane_digits.h"
#include "simd/lane_math.h"

/// @file
/// Products that factors such as 1.5 or 0.7 put on or just beside a tie for whole ranges of x.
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

/// Takes `y`, which is about scale * (e^x - 1), off a tie where the f32 `x` is tiny and negative.
HWY_INLINE Quick tie_free_near_zero(Quick scale, Quick x, Quick y) {
  const auto is_tiny = hn::And(-tie_margin < x, x < 0);
  if (!any_lane(is_tiny, x)) return y;
  const Quick product = scale * x;
  const Quick boundary = leading_bits(product * (1 + 0x1p-30), 25);
  // The products of both halves of the scale are exact, and the series needs only two terms.
  const Quick high = leading_bits(scale, 26);
  const Quick excess = ((high * x - boundary) + (scale - high) * x) + product * x * 0.5;
  const auto is_close = abs(excess) < abs(product) * tie_margin;
  const auto has_side = abs(excess) > abs(product * x) * tie_margin;
  return select(hn::And(is_tiny, hn::And(is_close, has_side)),
                boundary + with_sign_of(boundary * tie_margin, excess), y);
}

/// a * b * (e^x - 1), for an x that is not positive. Double must hold a * b exactly on quick
/// vectors.
/// @{
inline Full scaled_expm1(Full a, Full b, Full x) { return a * (b * expm1(x)); }
HWY_INLINE Quick scaled_expm1(Quick a, Quick b, Quick x) {
  const Quick scale = a * b;
  // Far to the left, the result falls just short of -scale.
  const auto could_tie = hn::And(is_short(scale), hn::And(-__builtin_inf() < x, x < -25));
  const Quick y = select(could_tie, scale * (tie_margin - 1), scale * expm1(x));
  return tie_free_near_zero(scale, x, y);
}
/// @}

}  // namespace opref::simd::OPREF_LEVEL
