#include "src/packing.h"

#include <algorithm>
#include <atomic>

namespace opref {
namespace {

/// Eight elements fill a whole number of bytes.
constexpr int64_t group_size = 8;

/// One group of elements of `bits` bits each, as a little-endian word.
template <int bits>
struct Group {
  static constexpr uint64_t code_mask = (uint64_t{1} << bits) - 1;

  static int64_t shift(int64_t position) { return bits == 1 ? 7 - position : position * bits; }

  /// Reads elements `begin` to `end`, touching only their bytes.
  static void read(const uint8_t* bytes, int64_t begin, int64_t end, uint8_t* codes) {
    uint64_t word = 0;
    for (int64_t i = 0; 8 * i < end * bits; ++i) word |= uint64_t{bytes[i]} << (8 * i);
    for (int64_t i = begin; i < end; ++i) *codes++ = word >> shift(i) & code_mask;
  }

  static void write(const uint8_t* codes, int64_t begin, int64_t end, uint8_t* bytes) {
    uint64_t word = 0;
    uint64_t mask = 0;
    for (int64_t i = begin; i < end; ++i) {
      word |= (*codes++ & code_mask) << shift(i);
      mask |= code_mask << shift(i);
    }
    for (int i = 0; i < bits; ++i, word >>= 8, mask >>= 8) {
      if (static_cast<uint8_t>(mask) == 0xFF) {
        bytes[i] = static_cast<uint8_t>(word);
      } else if (static_cast<uint8_t>(mask) != 0) {
        const std::atomic_ref<uint8_t> shared(bytes[i]);
        shared.fetch_and(static_cast<uint8_t>(~mask), std::memory_order_relaxed);
        shared.fetch_or(static_cast<uint8_t>(word), std::memory_order_relaxed);
      }
    }
  }
};

/// Calls `step(group, byte offset, begin, end, elements done)` for each group that a run touches.
template <int bits>
[[gnu::flatten]] void walk_groups(int64_t first, int64_t count, const auto& step) {
  int64_t offset = first / group_size * bits;
  const int64_t begin = first % group_size;
  int64_t done = std::min(count, group_size - begin);
  if (done > 0) step(Group<bits>{}, offset, begin, begin + done, 0);
  for (offset += bits; done + group_size <= count; offset += bits, done += group_size) {
    step(Group<bits>{}, offset, 0, group_size, done);
  }
  if (done < count) step(Group<bits>{}, offset, 0, count - done, done);
}

void for_each_group(ElementType type, int64_t first, int64_t count, const auto& step) {
  switch (traits(type).bits) {
    case 1: return walk_groups<1>(first, count, step);
    case 2: return walk_groups<2>(first, count, step);
    case 3: return walk_groups<3>(first, count, step);
    case 4: return walk_groups<4>(first, count, step);
    default: return walk_groups<6>(first, count, step);
  }
}

}  // namespace

void unpack(const Tensor& tensor, int64_t first, int64_t count, uint8_t* codes) {
  const auto* bytes = tensor.data<uint8_t>();
  for_each_group(tensor.type(), first, count,
                 [=](auto group, int64_t offset, int64_t begin, int64_t end, int64_t done) {
                   group.read(bytes + offset, begin, end, codes + done);
                 });
}

void pack(const uint8_t* codes, int64_t count, Tensor& tensor, int64_t first) {
  auto* bytes = tensor.data<uint8_t>();
  for_each_group(tensor.type(), first, count,
                 [=](auto group, int64_t offset, int64_t begin, int64_t end, int64_t done) {
                   group.write(codes + done, begin, end, bytes + offset);
                 });
}

}  // namespace opref
