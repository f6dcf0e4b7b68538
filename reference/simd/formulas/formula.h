#pragma once

#include <cstdint>

/// @file
/// What each element-wise kernel computes, written once for every number type.
///
/// `real` runs on vectors (lanes.h) and, where double cannot decide the rounding, on MPFR numbers
/// (precise.h). It must not cancel, so that its relative error stays a small multiple of the
/// working precision. `integer`, if present, runs on `int64_t` and `uint64_t`, and `narrow` is an
/// optional faster form of it on integers of at most 32 bits. A predicate has only `holds`, which
/// runs on plain numbers of every type. The source file beside each header compiles its
/// formulas.

namespace opref::formula {

/// What it takes to round a formula correctly to f32 and below.
enum class Rounding : uint8_t {
  /// At most one IEEE operation rounds. Then f32 computes it natively, and for narrower types a
  /// first rounding to double does no harm.
  single,
  /// Several operations round, yet the result in double is known to round as the exact one does.
  /// This suits formulas whose results are often exact ties, which would each fail the test.
  proven,
  /// The result in double passes the rounding test or is computed again with MPFR.
  tested,
  /// A second form, `settled`, takes vectors of doubles that fit f32, and gives doubles that round
  /// as the exact results do.
  settled,
};

/// The relative error that a tested formula may have on quick vectors.
inline constexpr double quick_error = 0x1p-42;

inline constexpr int max_arity = 6;

template <int Arity, Rounding Kind>
struct Formula {
  static_assert(Arity <= max_arity);
  static constexpr int arity = Arity;
  static constexpr Rounding rounding = Kind;
};

/// A formula whose result is a boolean.
template <int Arity>
using Predicate = Formula<Arity, Rounding::single>;

/// Two's complement bits, on which arithmetic wraps.
[[gnu::always_inline]] constexpr uint64_t wrapping(auto value) {
  return static_cast<uint64_t>(value);
}

}  // namespace opref::formula
