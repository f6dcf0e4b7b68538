#pragma once

#include "simd/lanes.h"

/// @file
/// Exact work on the digits of floats. Highway's roundings lose the sign of zero on some targets.

namespace opref::simd::OPREF_LEVEL {

/// Whether the mask holds in some lane of a vector like the second argument.
template <class T, Effort effort>
HWY_INLINE bool any_lane(typename Lanes<T, effort>::Mask mask, Lanes<T, effort> /*like*/) {
  return !hn::AllFalse(Lanes<T, effort>::tag, mask);
}

/// Ties go to the even number. A zero has the sign of `x`.
template <class T, Effort effort>
HWY_INLINE Lanes<T, effort> nearest_whole(Lanes<T, effort> x) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  return hn::Round(x.raw);
#else
  constexpr double all_whole = sizeof(T) == 4 ? 0x1p23 : 0x1p52;
  return select(abs(x) < all_whole, hn::CopySign((abs(x) + all_whole - all_whole).raw, x.raw), x);
#endif
}

/// The floor. Zeros stay.
template <class T, Effort effort>
HWY_INLINE Lanes<T, effort> whole_below(Lanes<T, effort> x) {
  const Lanes<T, effort> nearest = nearest_whole(x);
  return select(nearest > x, nearest - 1, nearest);
}

/// A normal number, cut off after `count` significant bits.
template <Effort effort>
HWY_INLINE Lanes<double, effort> leading_bits(Lanes<double, effort> x, int count) {
  const hn::RebindToUnsigned<typename Lanes<double, effort>::Tag> bits;
  return hn::And(
      x.raw, hn::BitCast(Lanes<double, effort>::tag, hn::Set(bits, ~uint64_t{0} << (53 - count))));
}

/// C's fmod, lane by lane.
template <Effort effort>
Lanes<double, effort> library_remainder(Lanes<double, effort> a, Lanes<double, effort> b) {
  using L = Lanes<double, effort>;
  double dividends[L::size];
  double divisors[L::size];
  a.store(dividends);
  b.store(divisors);
  for (int64_t i = 0; i < L::size; ++i) dividends[i] = __builtin_fmod(dividends[i], divisors[i]);
  return L::load(dividends);
}

}  // namespace opref::simd::OPREF_LEVEL
