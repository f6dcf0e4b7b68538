#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

/// @file
/// What each element-wise kernel computes, written once for every number type.
///
/// `real` runs on vectors (lanes.h) and, where double cannot decide the rounding, on MPFR numbers
/// (precise.h). It must not cancel, so that its relative error stays a small multiple of the
/// working precision. `integer`, if present, runs on `int64_t` and `uint64_t`.

namespace opref::formula {

/// What it takes to round a formula correctly to f32 and below.
enum class Rounding : uint8_t {
  /// At most one IEEE operation rounds. Then f32 computes it natively, and for narrower types a
  /// first rounding to double does no harm.
  single,
  /// The result in double passes the rounding test or is computed again with MPFR.
  tested,
};

/// The relative error that a tested formula may have on quick vectors.
inline constexpr double quick_error = 0x1p-42;

template <int Arity, Rounding Kind>
struct Formula {
  static constexpr int arity = Arity;
  static constexpr Rounding rounding = Kind;
};

/// Two's complement bits, on which arithmetic wraps.
[[gnu::always_inline]] constexpr uint64_t wrapping(auto value) {
  return static_cast<uint64_t>(value);
}

struct Relu : Formula<1, Rounding::single> {
  static auto real(auto x) { return maximum(x, 0); }
  static auto integer(auto x) { return x > 0 ? x : 0; }
};

struct Clamp : Formula<3, Rounding::single> {
  static auto real(auto x, auto low, auto high) { return minimum(maximum(x, low), high); }
  static auto integer(auto x, auto low, auto high) {
    const auto raised = x < low ? low : x;
    return raised > high ? high : raised;
  }
};

struct Add : Formula<2, Rounding::single> {
  static auto real(auto a, auto b) { return a + b; }
  static auto integer(auto a, auto b) { return wrapping(a) + wrapping(b); }
};

template <class... Formulas>
struct List {};

/// The formulas that each instruction-set level compiles.
using All = List<Relu, Clamp, Add>;

template <class Wanted, class First, class... Rest>
consteval size_t index_in(List<First, Rest...> /*list*/) {
  if constexpr (std::is_same_v<Wanted, First>) {
    return 0;
  } else {
    return 1 + index_in<Wanted>(List<Rest...>{});
  }
}

template <class F>
inline constexpr size_t formula_index = index_in<F>(All{});

}  // namespace opref::formula
