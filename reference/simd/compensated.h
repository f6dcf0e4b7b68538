#pragma once

#include <type_traits>

namespace opref::simd {

/// A sum that is exactly within `lost` of `high + low`, on doubles or on vectors of them.
template <class T>
struct CompensatedSum {
  T high = -0.0;
  T low = 0;
  T lost = 0;

  [[gnu::always_inline]] void add(T term) { lose(add_with_error(low, add_with_error(high, term))); }

  [[gnu::always_inline]] void lose(T error) {
    if constexpr (std::is_same_v<T, double>) {
      lost = lost + __builtin_fabs(error);
    } else {
      lost = lost + abs(error);
    }
  }

  /// Adds `term` to `sum`, and returns exactly what the addition lost (Knuth's TwoSum).
  [[gnu::always_inline]] static T add_with_error(T& sum, T term) {
    const T before = sum;
    sum = sum + term;
    const T added = sum - before;
    return (before - (sum - added)) + (term - added);
  }
};

}  // namespace opref::simd
