#pragma once

#include <algorithm>
#include <cstring>
#include <string>

#include "opref/reference/codec.h"
#include "src/blocks.h"
#include "src/packing.h"
#include "src/transpose_square.h"

/// @file
/// The copiers' inner loops: one mover for each size of element.

namespace opref::reference {

inline constexpr size_t few_bytes = 128;
inline constexpr int64_t tile_elements = 16 << 10;
inline constexpr double nanoseconds_per_element = 0.15;

/// One axis of a copy.
struct Walk {
  int64_t extent = 1;
  int64_t source_step = 0;
  int64_t target_step = 0;
};

/// A rectangle of a copy, with the flat indices of its first element.
struct Tile {
  int64_t source;
  int64_t target;
  int64_t height;
  int64_t width;
};

/// Copies `bytes` bytes, at least one vector's worth, without the cost of a call.
inline void copy_few_bytes(const void* in, size_t bytes, void* out) {
  const auto copy_at = [=](size_t offset) {
    std::memcpy(static_cast<char*>(out) + offset, static_cast<const char*>(in) + offset,
                vector_bytes);
  };
  for (size_t offset = 0; offset + vector_bytes < bytes; offset += vector_bytes) copy_at(offset);
  copy_at(bytes - vector_bytes);
}

/// Moves elements of a type that has addresses.
template <class T>
struct Mover {
  using Element = T;

  const T* from;
  T* to;

  Mover reading(const Tensor& other) const { return {other.data<T>(), to}; }
  void move(int64_t source, int64_t source_step, int64_t target, int64_t target_step,
            int64_t count) const {
    const T* __restrict in = from + source;
    T* __restrict out = to + target;
    if (target_step != 1) {
      for (int64_t i = 0; i < count; ++i) out[i * target_step] = in[i * source_step];
    } else if (source_step == 1) {
      const size_t bytes = count * sizeof(T);
      if (std::integral<T> && vector_bytes <= bytes && bytes <= few_bytes) {
        return copy_few_bytes(in, bytes, out);
      }
      std::copy_n(in, count, out);
    } else if (source_step == 0) {
      std::fill_n(out, count, *in);
    } else if (source_step == 2) {  // A constant step vectorises.
      for (int64_t i = 0; i < count; ++i) out[i] = in[2 * i];
    } else if (source_step == -1) {
      for (int64_t i = 0; i < count; ++i) out[i] = in[-i];
    } else {
#pragma GCC unroll 4
      for (int64_t i = 0; i < count; ++i) out[i] = in[i * source_step];
    }
  }
  void move_one(int64_t source, int64_t target) const { to[target] = from[source]; }
  void clear(int64_t target, int64_t count) const { std::fill_n(to + target, count, T{}); }
};

struct PackedMover {
  const Tensor* from;
  Tensor* to;

  PackedMover reading(const Tensor& other) const { return {&other, to}; }
  void move(int64_t source, int64_t source_step, int64_t target, int64_t target_step,
            int64_t count) const {
    const int64_t run = source_step == 1 && target_step == 1 ? block_size : 1;
    for_each_block(0, count, run, [&](int64_t done, int64_t size) {
      Block<uint8_t> codes;
      unpack(*from, source + done * source_step, size, codes.data());
      pack(codes.data(), size, *to, target + done * target_step);
    });
  }
  void move_one(int64_t source, int64_t target) const { move(source, 1, target, 1, 1); }
  void clear(int64_t target, int64_t count) const {
    // Zero is not code 0 in nf4.
    static constexpr Block<double> zeros{};
    for_each_block(target, target + count,
                   [&](int64_t first, int64_t size) { store(zeros.data(), size, *to, first); });
  }
};

void with_mover(const Tensor& from, Tensor& to, const auto& work) {
  const auto as = [&]<class T>(const T& /*element*/) {
    work(Mover<T>{from.data<T>(), to.data<T>()});
  };
  switch (traits(from.type()).bits) {
    case 0: return as(std::string{});
    case 8: return as(uint8_t{});
    case 16: return as(uint16_t{});
    case 32: return as(uint32_t{});
    case 64: return as(uint64_t{});
    default: return work(PackedMover{&from, &to});
  }
}

[[gnu::noinline, gnu::flatten]] void move_rows(auto mover, Tile tile, Walk rows, Walk columns) {
  for (int64_t row = 0; row < tile.height; ++row) {
    mover.move(tile.source + row * rows.source_step, columns.source_step,
               tile.target + row * rows.target_step, columns.target_step, tile.width);
  }
}

}  // namespace opref::reference
