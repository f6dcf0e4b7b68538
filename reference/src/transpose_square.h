#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <utility>

/// @file
/// The copier's inner loop for transpositions. Memory bounds it, so 16-byte vectors, which every
/// CPU has, are enough.

namespace opref::reference {

/// The most rows and columns that `transpose_square` takes.
inline constexpr int64_t square_side = 64;

inline constexpr size_t vector_bytes = 16;

/// Transposes as many vectors as one has lanes. Interleaving the first half of the vectors with the
/// second rotates the bits of (row, column) by one, so log2(lanes) rounds swap the two.
template <class T, size_t... lane>
void transpose_vectors(const T* in, int64_t in_step, T* out, int64_t out_step,
                       std::index_sequence<lane...> /*lanes*/) {
  using Vector [[gnu::vector_size(vector_bytes)]] = T;
  constexpr int64_t count = sizeof...(lane);
  Vector rows[count];
  for (int64_t i = 0; i < count; ++i) std::memcpy(&rows[i], in + i * in_step, sizeof(Vector));
#pragma GCC unroll 4
  for (int64_t round = 1; round < count; round *= 2) {
    Vector mixed[count];
    for (int64_t i = 0; i < count / 2; ++i) {
      const Vector a = rows[i];
      const Vector b = rows[i + count / 2];
      mixed[2 * i] = __builtin_shufflevector(a, b, (lane / 2 + lane % 2 * count)...);
      mixed[2 * i + 1] = __builtin_shufflevector(a, b, ((lane + count) / 2 + lane % 2 * count)...);
    }
    for (int64_t i = 0; i < count; ++i) rows[i] = mixed[i];
  }
  for (int64_t i = 0; i < count; ++i) std::memcpy(out + i * out_step, &rows[i], sizeof(Vector));
}

/// out[row * out_step + column] = in[column * in_step + row]. It goes through a buffer, since
/// lines that lie a power of two apart would evict each other before they were used up.
template <std::integral T>
void transpose_square(const T* in, int64_t in_step, int64_t height, int64_t width, T* out,
                      int64_t out_step) {
  constexpr int64_t lanes = vector_bytes / sizeof(T);
  alignas(64) std::array<T, square_side * square_side> buffer;
  if (height < lanes || width < lanes) {
    for (int64_t column = 0; column < width; ++column) {
      for (int64_t row = 0; row < height; ++row) {
        buffer[row * square_side + column] = in[column * in_step + row];
      }
    }
  } else {
    // The last vectors of a row or column overlap the ones before.
    for (int64_t left = 0; left < width; left += lanes) {
      const int64_t column = std::min(left, width - lanes);
      for (int64_t top = 0; top < height; top += lanes) {
        const int64_t row = std::min(top, height - lanes);
        transpose_vectors(in + column * in_step + row, in_step, &buffer[row * square_side + column],
                          square_side, std::make_index_sequence<lanes>());
      }
    }
  }
  for (int64_t row = 0; row < height; ++row) {
    std::copy_n(&buffer[row * square_side], width, out + row * out_step);
  }
}

}  // namespace opref::reference
