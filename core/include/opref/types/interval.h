#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "opref/reference/error.h"

namespace opref {

/// The integers from `min` to `max`, both included. The ends of `int64_t` stand for "no bound",
/// and arithmetic saturates at them.
struct Interval {
  /// A `max` that is no bound.
  static constexpr int64_t unbounded = std::numeric_limits<int64_t>::max();
  /// A `min` that is no bound.
  static constexpr int64_t unbounded_below = std::numeric_limits<int64_t>::min();

  int64_t min = 0;          ///< The least integer.
  int64_t max = unbounded;  ///< The greatest.

  /// Any size: zero or more.
  constexpr Interval() = default;
  /// Just that value.
  constexpr Interval(int64_t value) : min(value), max(value) {}
  /// From `min` to `max`.
  constexpr Interval(int64_t min, int64_t max) : min(min), max(max) {}

  /// Any integer.
  static constexpr Interval any() { return {unbounded_below, unbounded}; }

  /// Whether it holds just one integer.
  constexpr bool is_static() const { return min == max; }
  /// Whether every integer of `other` is one of these.
  constexpr bool contains(Interval other) const { return min <= other.min && other.max <= max; }

  /// Whether both ends agree.
  friend constexpr bool operator==(Interval, Interval) = default;
};

/// The extents that an axis can have.
using Dimension = Interval;

/// The bounds of a tensor's elements, in row-major order.
using Intervals = std::vector<Interval>;

/// The integers in both, if there are any.
std::optional<Interval> intersect(Interval a, Interval b);

/// The least interval that holds both.
Interval hull(Interval a, Interval b);

/// Each operation gives the least interval that holds all its results.
/// @{
Interval operator+(Interval a, Interval b);
Interval operator-(Interval a, Interval b);
Interval operator*(Interval a, Interval b);
Interval minimum(Interval a, Interval b);
Interval maximum(Interval a, Interval b);
/// @}

/// Division by a positive number, rounded down or up.
/// @{
Interval floor_div(Interval a, int64_t divisor);
Interval ceil_div(Interval a, int64_t divisor);
/// @}

/// The sizes q with q * d = a for some positive d in `divisor`, if there can be any.
std::optional<Dimension> exact_div(Dimension a, Dimension divisor);

/// Writes "7", "?", "1..8", "2.." or "..10".
std::string to_string(Dimension dimension);

}  // namespace opref

template <>
struct fmt::formatter<opref::Interval> : opref::ToStringFormatter {};
