#include "src/copier.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/packing.h"

namespace opref::reference {
namespace {

constexpr int64_t transposing_tile = 32;
constexpr int64_t tile_elements = 16 << 10;
constexpr double nanoseconds_per_element = 0.15;

/// Moves elements of a type that has addresses.
template <class T>
struct Mover {
  const T* from;
  T* to;

  void move(int64_t source, int64_t source_step, int64_t target, int64_t target_step,
            int64_t count) const {
    const T* __restrict in = from + source;
    T* __restrict out = to + target;
    if (target_step != 1) {
      for (int64_t i = 0; i < count; ++i) out[i * target_step] = in[i * source_step];
    } else if (source_step == 1) {
      std::copy_n(in, count, out);
    } else if (source_step == 0) {
      std::fill_n(out, count, *in);
    } else if (source_step == 2) {  // A constant step vectorises.
      for (int64_t i = 0; i < count; ++i) out[i] = in[2 * i];
    } else {
      for (int64_t i = 0; i < count; ++i) out[i] = in[i * source_step];
    }
  }
  void move_one(int64_t source, int64_t target) const { to[target] = from[source]; }
  void clear(int64_t target, int64_t count) const { std::fill_n(to + target, count, T{}); }
};

struct PackedMover {
  const Tensor* from;
  Tensor* to;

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
  const auto as = [&]<class T>(T /*element*/) { work(Mover<T>{from.data<T>(), to.data<T>()}); };
  switch (traits(from.type()).bits) {
    case 0: return as(std::string{});
    case 8: return as(uint8_t{});
    case 16: return as(uint16_t{});
    case 32: return as(uint32_t{});
    case 64: return as(uint64_t{});
    default: return work(PackedMover{&from, &to});
  }
}

/// One axis of a copy.
struct Walk {
  int64_t extent = 1;
  int64_t source_step = 0;
  int64_t target_step = 0;
};

Walk take_axis(size_t axis, Shape& box, Layout& source, Layout& target) {
  const Walk walk{box[axis], source.strides[axis], target.strides[axis]};
  box[axis] = 1;
  return walk;
}

}  // namespace

void copy_box(Shape box, const Tensor& from, Layout source, Tensor& to, Layout target) {
  if (element_count(box) == 0) return;
  collapse(box, {&source, &target});

  // The work is cut into tiles over two axes. Where the last axis jumps through the source, the
  // other is the one that does not, and tiles are small squares that use each cache line whole.
  const size_t last = box.size() - 1;
  const Walk columns = take_axis(last, box, source, target);
  size_t row_axis = last == 0 ? 0 : last - 1;
  bool transposing = false;
  for (size_t axis = 0; axis < last && std::abs(columns.source_step) > 1; ++axis) {
    if (std::abs(source.strides[axis]) != 1) continue;
    row_axis = axis;
    transposing = true;
  }
  const Walk rows = take_axis(row_axis, box, source, target);
  const int64_t width = std::min(columns.extent, transposing ? transposing_tile : tile_elements);
  const int64_t height = std::min(rows.extent, tile_elements / width);
  const int64_t tiles_across = ceil_div(columns.extent, width);
  const int64_t tiles_per_plane = tiles_across * ceil_div(rows.extent, height);

  with_mover(from, to, [&](auto mover) {
    const auto copy_tiles = [&](int64_t begin, int64_t end) {
      for (int64_t tile = begin; tile < end; ++tile) {
        const int64_t plane = tile / tiles_per_plane;
        const int64_t top = tile % tiles_per_plane / tiles_across * height;
        const int64_t left = tile % tiles_across * width;
        const int64_t in = source.locate(plane, box) + left * columns.source_step;
        const int64_t out = target.locate(plane, box) + left * columns.target_step;
        const int64_t count = std::min(width, columns.extent - left);
        for (int64_t row = top; row < std::min(top + height, rows.extent); ++row) {
          mover.move(in + row * rows.source_step, columns.source_step, out + row * rows.target_step,
                     columns.target_step, count);
        }
      }
    };
    parallel_for(element_count(box) * tiles_per_plane,
                 nanoseconds_per_element * static_cast<double>(width * height), copy_tiles);
  });
}

void copy_runs(const Tensor& from, int64_t base, std::span<const int64_t> starts, int64_t length,
               Tensor& to, int64_t first) {
  with_mover(from, to, [&](auto mover) {
    int64_t target = first;
    for (const int64_t start : starts) {
      if (start == zero_run) {
        mover.clear(target, length);
      } else if (length == 1) {
        mover.move_one(base + start, target);
      } else {
        mover.move(base + start, 1, target, 1, length);
      }
      target += length;
    }
  });
}

}  // namespace opref::reference
