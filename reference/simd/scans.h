#pragma once

#include "simd/lanes.h"

/// @file
/// The loops of running sums; folds.h states their contracts.

namespace opref::simd::OPREF_LEVEL {

inline void scan(const double* terms, int64_t width, int64_t count, double* sums) {
  using L = Lanes<double>;
  if (width < L::size) {
    for (int64_t line = 0; line < width; ++line) {
      double sum = sums[line];
      for (int64_t i = line; i < count; i += width) sums[width + i] = sum += terms[i];
    }
    return;
  }
  for_each_vector<L>(width, [&](int64_t first, int64_t size) {
    L sum = L::load(sums + first, size);
    for (int64_t i = first; i < count; i += width) {
      sum = sum + L::load(terms + i, size);
      L(sum.raw).store(sums + width + i, size);
    }
  });
}

[[gnu::flatten]] inline double compensate_scan(double* terms, int64_t width, int64_t count,
                                               const double* sums, double* lows) {
  using L = Lanes<double>;
  L low_sizes = 0.0;
  for_each_vector<L>(count, [&](int64_t i, int64_t size) {
    const L error = sum_error(L::load(sums + i, size), L::load(terms + i, size));
    const L finite = select(is_nan(error), L(0.0), error);
    low_sizes = low_sizes + abs(finite);
    finite.store(terms + i, size);
  });
  for_each_vector<L>(width, [&](int64_t i, int64_t size) {
    low_sizes = low_sizes + abs(L::load(lows + i, size));
  });
  if (low_sizes.sum() == 0) {  // Double holds most sums of narrower floats exactly.
    __builtin_memcpy(terms, sums + width, count * sizeof(double));
    __builtin_memset(lows + count, 0, width * sizeof(double));
    return 0;
  }

  scan(terms, width, count, lows);
  L lost = 0.0;
  for_each_vector<L>(count, [&](int64_t i, int64_t size) {
    lost = lost + abs(sum_error(L::load(lows + i, size), L::load(terms + i, size)));
    const L high = L::load(sums + width + i, size);
    const L low = L::load(lows + width + i, size);
    const auto has_low = hn::And(abs(low) > 0, abs(high) < __builtin_inf());
    select(has_low, sum_to_odd(high, low), high).store(terms + i, size);
  });
  return lost.sum();
}

}  // namespace opref::simd::OPREF_LEVEL
