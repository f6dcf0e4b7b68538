#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

struct Add : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return a + b; }
  static auto integer(auto a, auto b) { return wrapping(a) + wrapping(b); }
};

struct Subtract : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return a - b; }
  static auto integer(auto a, auto b) { return wrapping(a) - wrapping(b); }
};

struct Multiply : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return a * b; }
  static auto integer(auto a, auto b) { return wrapping(a) * wrapping(b); }
};

/// The two's complement bits of a whole number below 2^51, in the low 51 bits.
[[gnu::always_inline]] constexpr uint64_t low_bits(double whole) {
  return __builtin_bit_cast(uint64_t, whole + 0x1.8p52);
}

/// Integer quotients truncate, and no integer divisor is 0. A quotient of 32-bit integers is whole
/// or at least 2^-32 of itself from a whole number, so double finds its whole part.
struct Divide : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return a / b; }
  static uint64_t integer(int64_t a, int64_t b) { return b == -1 ? -wrapping(a) : wrapping(a / b); }
  static uint64_t integer(uint64_t a, uint64_t b) { return a / b; }
  static uint64_t narrow(double a, double b) { return low_bits(__builtin_trunc(a / b)); }
};

/// The same on integers, rounded down.
struct FloorDivide : Formula<2, Rounding::single> {
  static uint64_t integer(int64_t a, int64_t b) {
    if (b == -1) return -wrapping(a);
    const int64_t rest = a % b;
    const int64_t borrow = (rest ^ b) >> 63;  // -1 if their signs differ.
    return wrapping(a / b + (rest != 0 ? borrow : 0));
  }
  static uint64_t integer(uint64_t a, uint64_t b) { return a / b; }
  static uint64_t narrow(double a, double b) { return low_bits(__builtin_floor(a / b)); }
};

/// The remainder of `Divide`'s integer quotient. It is exact in floats too.
struct Mod : Formula<2, Rounding::settled> {
  static auto real(auto a, auto b) { return library_remainder(a, b); }
  /// Long division, 27 bits at a time: double finds them, and multiplies them by an f32, exactly.
  static auto settled(auto a, auto b) {
    const auto divisor = abs(b);
    const auto dividend = select(abs(a) < __builtin_inf(), abs(a), __builtin_nan(""));
    auto rest = select(divisor > 0, dividend, __builtin_nan(""));
    do {
      const auto digits = whole_below(leading_bits(rest / divisor, 27));
      rest = select(rest >= divisor, rest - digits * divisor, rest);
    } while (any_lane(rest >= divisor, rest));
    return with_sign_of(rest, a);
  }
  static uint64_t integer(int64_t a, int64_t b) { return b == -1 ? 0 : wrapping(a % b); }
  static uint64_t integer(uint64_t a, uint64_t b) { return a % b; }
  static uint64_t narrow(double a, double b) { return low_bits(a - __builtin_trunc(a / b) * b); }
};

/// The remainder of `FloorDivide`'s. Only the last addition rounds.
struct FloorMod : Formula<2, Rounding::settled> {
  static auto toward(auto rest, auto b) {
    const auto agreeing = with_sign_of(rest, b);
    return select(agreeing == rest, agreeing, rest + b);
  }
  static auto real(auto a, auto b) { return toward(Mod::real(a, b), b); }
  static auto settled(auto a, auto b) { return toward(Mod::settled(a, b), b); }
  static uint64_t integer(int64_t a, int64_t b) {
    const auto rest = static_cast<int64_t>(Mod::integer(a, b));
    const int64_t borrow = (rest ^ b) >> 63;  // -1 if their signs differ.
    return wrapping(rest + (rest != 0 ? (b & borrow) : 0));
  }
  static uint64_t integer(uint64_t a, uint64_t b) { return a % b; }
  static uint64_t narrow(double a, double b) { return low_bits(a - __builtin_floor(a / b) * b); }
};

struct Negative : Formula<1, Rounding::single> {
  static auto real(auto x) { return -x; }
  static auto integer(auto x) { return -wrapping(x); }
};

struct Maximum : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return maximum(a, b); }
  static auto integer(auto a, auto b) { return a > b ? a : b; }
};

struct Minimum : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return minimum(a, b); }
  static auto integer(auto a, auto b) { return a < b ? a : b; }
};

struct SquaredDifference : Formula<2, Rounding::settled> {
  static auto real(auto a, auto b) { return (a - b) * (a - b); }
  static auto settled(auto a, auto b) {
    const auto plain = real(a, b);
    if (!any_near_boundary(plain)) return plain;
    // The three terms of the expanded square are exact in double. Their sum is `high + low` plus
    // two rounding errors, which only need to be known well enough to round it to odd.
    const auto high = a * a + b * b;
    const auto low = -2 * a * b;
    const auto errors = sum_to_odd(sum_error(a * a, b * b), sum_error(high, low));
    return select(high < __builtin_inf(), sum_to_odd(high + low, errors), plain);
  }
  static auto integer(auto a, auto b) { return real(wrapping(a), wrapping(b)); }
};

}  // namespace opref::formula
