#pragma once

/// @file
/// Roundings of single numbers to whole ones.

namespace opref::reference {

/// The nearest whole number, ties to even, of a value below 2^51 in size.
inline double nearest_whole(double value) { return value + 0x1.8p52 - 0x1.8p52; }

/// The quotient by a positive divisor, rounded down.
template <class Integer>
Integer floor_div(Integer value, Integer divisor) {
  return (value >= 0 ? value : value - divisor + 1) / divisor;
}

}  // namespace opref::reference
