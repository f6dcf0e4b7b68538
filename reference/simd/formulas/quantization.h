#pragma once

#include "opref/reference/element_type.h"
#include "simd/formulas/formula.h"

namespace opref::formula {

/// (a + b) / divisor, settled for f32 and below. The divisor has at most 28 significant bits.
[[gnu::always_inline]] inline auto settled_quotient(auto a, auto b, auto divisor) {
  const auto plain = (a + b) / divisor;
  // Every rounding boundary has at most 25 bits, so it is enough to know on which side of the
  // nearest such number (by Veltkamp's split) the quotient lies. The remainder's sign is exact.
  const auto stretched = plain * (0x1p28 + 1);
  const auto near = stretched - (stretched - plain);
  const auto side = (((a + b) - near * divisor) + sum_error(a, b)) * divisor;
  return select(abs(side) > 0, near + with_sign_of(near * 0x1p-30, side), plain);
}

/// `steps` is one less than the number of levels. `settled` needs it to be at most `most_steps`:
/// its products with f32 values are then exact in double.
struct FakeQuantize : Formula<6, Rounding::settled> {
  static constexpr double most_steps = 0x1p28;

  /// The nearest level, from 0 at `low` to `steps` at `high`.
  static auto level(auto x, auto low, auto high, auto steps) {
    const auto position = (x - low) / (high - low) * steps;
    const auto nearest = nearest_whole(position);
    const auto is_close = abs(position - nearest) > 0.5 - 0x1p-20;
    if (!any_lane(is_close, x)) return nearest;
    // The sign of (x - low) steps - (high - low) tie, from its three exact terms.
    const auto tie = whole_below(position) + 0.5;
    const auto own = x * (2 * steps);
    const auto of_low = low * (2 * (tie - steps));
    const auto of_high = high * (-2 * tie);
    const auto errors = sum_to_odd(sum_error(of_low, of_high), sum_error(own, of_low + of_high));
    const auto excess = (own + (of_low + of_high)) + errors;
    const auto side = select(high < low, -excess, excess);
    return select(is_close, nearest_whole(select(side == 0, tie, tie + with_sign_of(0.25, side))),
                  nearest);
  }

  /// `inside`, unless x lies outside the range.
  static auto clipped(auto x, auto low, auto high, auto below, auto inside, auto above) {
    const auto unless_above = select(x > low, select(x > high, above, inside), inside);
    return select(x <= low, select(x <= high, below, unless_above), unless_above);
  }

  static auto settled(auto x, auto low, auto high, auto out_low, auto out_high, auto steps) {
    const auto k = level(x, low, high, steps);
    const auto inside = settled_quotient(out_low * (steps - k), out_high * k, steps);
    return clipped(x, low, high, out_low, inside, out_high);
  }

  template <class Number>
  static Number real(Number x, Number low, Number high, Number out_low, Number out_high,
                     Number steps) {
    // Huge ranges are scaled down, so that no product overflows.
    const auto scale_for = [](Number a, Number b) {
      return select(abs(a) + abs(b) > 0x1p900, 0x1p-100, Number(1));
    };
    const Number in = scale_for(low, high);
    const Number out = scale_for(out_low, out_high);
    const Number k = level(x * in, low * in, high * in, steps);
    const Number sum = out_low * (out * (steps - k)) + out_high * (out * k);
    return clipped(x, low, high, out_low, sum / (steps * out), out_high);
  }
};

/// FakeQuantize on f32 elements that share their limits. Its loop takes the elements, and then
/// this.
struct SharedLimits {
  static constexpr int arity = 2;
  static constexpr int64_t most_levels = 1 << 12;

  double low;  ///< Below `high`, by an amount that f32 can invert.
  double high;
  double out_low;
  double out_high;
  double steps;
  const float* results;  ///< Of each level.
};

template <ElementType type>
struct FakeConvert : Formula<3, Rounding::settled> {
  /// x * scale - shift as the nearest finite value of the type. The product is exact.
  template <class Number>
  static Number narrowed(Number x, Number scale, Number shift) {
    constexpr ElementTraits format = traits(type);
    constexpr double least_normal = 1.0 / (int64_t{1} << -format.min_exponent);
    const Number plain = select(shift == 0, x * scale, x * scale - shift);
    const Number size =
        select(abs(plain) > format.largest, format.largest, abs(sum_to_odd(x * scale, -shift)));
    // In a sum with this power of two, the last place is the type's.
    const Number anchor = leading_bits(select(size > least_normal, size, least_normal), 1) *
                          static_cast<double>(int64_t{1} << (53 - format.precision));
    return select(is_nan(plain), plain, with_sign_of((size + anchor) - anchor, plain));
  }

  static auto settled(auto x, auto scale, auto shift) {
    return settled_quotient(narrowed(x, scale, shift), shift, scale);
  }
  static auto real(auto x, auto scale, auto shift) {
    return (narrowed(x, scale, shift) + shift) / scale;
  }
};

using FakeE4M3 = FakeConvert<ElementType::f8e4m3>;
using FakeE5M2 = FakeConvert<ElementType::f8e5m2>;

}  // namespace opref::formula
