#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace opref {

/// Elements that a kernel handles at a time: a few such blocks of doubles stay in the L1 cache.
inline constexpr int64_t block_size = 1024;

template <class T>
struct alignas(64) Block : std::array<T, block_size> {};

/// Calls `step(first, count)` for consecutive runs of at most `size` that cover `begin` to `end`.
void for_each_block(int64_t begin, int64_t end, int64_t size, const auto& step) {
  for (int64_t first = begin; first < end; first += size) step(first, std::min(size, end - first));
}

void for_each_block(int64_t begin, int64_t end, const auto& step) {
  for_each_block(begin, end, block_size, step);
}

constexpr int64_t ceil_div(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / divisor;
}
constexpr int64_t round_up(int64_t value, int64_t step) { return ceil_div(value, step) * step; }

}  // namespace opref
