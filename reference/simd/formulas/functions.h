#pragma once

#include <type_traits>

#include "simd/formulas/formula.h"

namespace opref::formula {

struct Abs : Formula<1, Rounding::single> {
  static auto real(auto x) { return abs(x); }
  static auto integer(auto x) { return x > 0 ? wrapping(x) : -wrapping(x); }
};

struct Sqrt : Formula<1, Rounding::single> {
  static auto real(auto x) { return sqrt(x); }
  static uint64_t integer(auto x) {
    if (x <= 0) return 0;
    // Double can misjudge the root's floor only beside a square, and the last step mends that.
    const auto estimate = static_cast<uint64_t>(__builtin_sqrt(static_cast<double>(x)));
    const uint64_t root = estimate < UINT32_MAX ? estimate : UINT32_MAX;
    return wrapping(x) > root * root + root ? root + 1 : root;
  }
};

struct Exp : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return formula_exp(x); }
};

struct Log : Formula<1, Rounding::tested> {
  /// e, e^2 and so on, rounded up.
  static constexpr uint64_t steps[] = {3,
                                       8,
                                       21,
                                       55,
                                       149,
                                       404,
                                       1097,
                                       2981,
                                       8104,
                                       22027,
                                       59875,
                                       162755,
                                       442414,
                                       1202605,
                                       3269018,
                                       8886111,
                                       24154953,
                                       65659970,
                                       178482301,
                                       485165196,
                                       1318815735,
                                       3584912847,
                                       9744803447,
                                       26489122130,
                                       72004899338,
                                       195729609429,
                                       532048240602,
                                       1446257064292,
                                       3931334297145,
                                       10686474581525,
                                       29048849665248,
                                       78962960182681,
                                       214643579785917,
                                       583461742527455,
                                       1586013452313431,
                                       4311231547115196,
                                       11719142372802612,
                                       31855931757113757,
                                       86593400423993747,
                                       235385266837019986,
                                       639843493530054950,
                                       1739274941520501048,
                                       4727839468229346562,
                                       12851600114359308276U};

  static auto real(const auto& x) { return log(x); }
  static uint64_t integer(auto x) {
    uint64_t passed = 0;
    for (const uint64_t step : steps) passed += wrapping(x) >= step ? 1 : 0;
    return x > 0 ? passed : 0;
  }
};

/// A function that rises from -1 to 1, and is beyond 1/2 at 1: the nearest integer is the sign.
struct Saturating : Formula<1, Rounding::tested> {
  static int64_t integer(auto x) {
    if (x == 0) return 0;
    return x > 0 ? 1 : -1;
  }
};

struct Tanh : Saturating {
  static auto real(const auto& x) { return tanh(x); }
};

struct Erf : Saturating {
  static auto real(const auto& x) { return erf(x); }
};

struct ErfInv : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return erfinv(x); }
};

struct Power : Formula<2, Rounding::tested> {
  static auto real(const auto& base, const auto& exponent) { return power(base, exponent); }
  static uint64_t integer(auto base, auto exponent) {
    uint64_t square = wrapping(base);
    const bool is_negative =
        std::is_signed_v<decltype(exponent)> && static_cast<int64_t>(exponent) < 0;
    if (is_negative && square != 1 && square != wrapping(-1)) return 0;
    uint64_t result = 1;
    for (uint64_t bits = wrapping(exponent); bits != 0; bits >>= 1) {
      result *= (bits & 1) != 0 ? square : 1;
      square *= square;
    }
    return result;
  }
};

struct Reciprocal : Formula<1, Rounding::single> {
  static auto real(auto x) { return 1 / x; }
};

/// x to the power 1/2, which differs from Sqrt at -0 and -inf.
struct HalfPower : Formula<1, Rounding::single> {
  static auto real(auto x) { return select(x == -__builtin_inf(), -x, abs(sqrt(x))); }
};

struct Square : Formula<1, Rounding::single> {
  static auto real(auto x) { return x * x; }
};

/// The square is exact, and for no f32 significand does the cube round onto a tie that it is not.
struct Cube : Formula<1, Rounding::proven> {
  static auto real(auto x) { return x * x * x; }
};

}  // namespace opref::formula
