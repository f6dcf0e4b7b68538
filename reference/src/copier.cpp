#include "src/copier.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <utility>

#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/mover.h"
#include "src/transpose_square.h"

namespace opref::reference {
namespace {

constexpr int64_t short_axis = 12;
constexpr int64_t small_plane = 96;
constexpr int64_t table_size = 512;

// The inner loops take all they need by value: a store might alias whatever a reference leads to.

/// Without `targets`, the elements go to consecutive places.
[[gnu::noinline]] void move_listed(auto mover, Tile tile, const int64_t* sources,
                                   const int64_t* targets) {
  const int64_t source = tile.source;
  const int64_t target = tile.target;
  const int64_t count = tile.height * tile.width;
  if (targets == nullptr) {
#pragma GCC unroll 8
    for (int64_t i = 0; i < count; ++i) mover.move_one(source + sources[i], target + i);
  } else {
#pragma GCC unroll 4
    for (int64_t i = 0; i < count; ++i) mover.move_one(source + sources[i], target + targets[i]);
  }
}

[[gnu::noinline]] bool move_within(auto mover, int64_t base, uint64_t extent,
                                   std::span<const int64_t> offsets, int64_t target) {
#pragma GCC unroll 8
  for (const int64_t offset : offsets) {
    if (static_cast<uint64_t>(offset) >= extent) return false;
    mover.move_one(base + offset, target++);
  }
  return true;
}

[[gnu::noinline]] void move_runs(auto mover, int64_t base, std::span<const int64_t> starts,
                                 int64_t length, int64_t target) {
  if (length == 1) {
#pragma GCC unroll 4
    for (const int64_t start : starts) {
      if (start == zero_run) [[unlikely]] {
        mover.clear(target++, 1);
      } else {
        mover.move_one(base + start, target++);
      }
    }
    return;
  }
  for (const int64_t start : starts) {
    if (start == zero_run) {
      mover.clear(target, length);
    } else {
      mover.move(base + start, 1, target, 1, length);
    }
    target += length;
  }
}

[[gnu::noinline]] void spread_runs(auto mover, int64_t source, std::span<const int64_t> starts,
                                   int64_t length) {
  if (length == 1) {
#pragma GCC unroll 4
    for (const int64_t start : starts) mover.move_one(source++, start);
    return;
  }
  for (const int64_t start : starts) {
    mover.move(source, 1, start, 1, length);
    source += length;
  }
}

/// The axes of a copy that no tile covers yet.
struct Copy {
  Shape box;
  Layout source;
  Layout target;

  Walk take(size_t axis) {
    return {std::exchange(box[axis], 1), source.strides[axis], target.strides[axis]};
  }

  /// Calls `move(tile)`, on several threads, for tiles that cover the two axes in every plane.
  void for_each_tile(Walk rows, Walk columns, int64_t height, int64_t width,
                     FunctionRef<void(Tile)> move) const {
    const int64_t across = ceil_div(columns.extent, width);
    const int64_t per_plane = across * ceil_div(rows.extent, height);
    const auto move_tiles = [&](int64_t begin, int64_t end) {
      for (int64_t tile = begin; tile < end; ++tile) {
        const int64_t plane = tile / per_plane;
        const int64_t top = tile % per_plane / across * height;
        const int64_t left = tile % across * width;
        move({source.locate(plane, box) + top * rows.source_step + left * columns.source_step,
              target.locate(plane, box) + top * rows.target_step + left * columns.target_step,
              std::min(height, rows.extent - top), std::min(width, columns.extent - left)});
      }
    };
    parallel_for(element_count(box) * per_plane,
                 nanoseconds_per_element * static_cast<double>(height * width), move_tiles);
  }
};

/// For boxes whose last axes are too short to loop over. A table lists where the elements of a few
/// hundred positions lie, and serves every tile.
void copy_by_table(Copy copy, const Tensor& from, Tensor& to) {
  std::array<int64_t, table_size> sources;
  std::array<int64_t, table_size> targets;
  sources[0] = targets[0] = 0;
  int64_t width = 1;
  const auto repeat_table = [&](Walk walk, int64_t times) {
    for (int64_t i = width; i < times * width; ++i) {
      sources[i] = sources[i - width] + walk.source_step;
      targets[i] = targets[i - width] + walk.target_step;
    }
  };
  size_t axis = copy.box.size() - 1;
  for (; axis > 0 && width * copy.box[axis] <= table_size; --axis) {
    const Walk inner = copy.take(axis);
    repeat_table(inner, inner.extent);
    width *= inner.extent;
  }
  const Walk rows = copy.take(axis);
  const int64_t height = std::min(rows.extent, table_size / width);
  repeat_table(rows, height);
  const bool is_dense = std::ranges::equal(std::span(targets).first(height * width),
                                           std::views::iota(int64_t{0}, height * width));

  with_mover(from, to, [&](auto mover) {
    copy.for_each_tile(rows, {width}, height, width, [&](Tile tile) {
      move_listed(mover, tile, sources.data(), is_dense ? nullptr : targets.data());
    });
  });
}

/// Where the last axis jumps through the source, the axis that does not.
std::optional<size_t> transposed_axis(const Layout& source) {
  if (std::abs(source.strides.back()) <= 1) return std::nullopt;
  const auto found =
      std::ranges::find(source.strides, 1, [](int64_t stride) { return std::abs(stride); });
  if (found == source.strides.end()) return std::nullopt;
  return found - source.strides.begin();
}

/// Cuts two axes into tiles. A transposition gets small squares, which use each cache line whole.
void copy_by_rows(Copy copy, const Tensor& from, Tensor& to) {
  const size_t last = copy.box.size() - 1;
  const std::optional<size_t> transposed = transposed_axis(copy.source);
  const Walk columns = copy.take(last);
  const Walk rows = copy.take(transposed.value_or(last == 0 ? 0 : last - 1));
  const bool in_squares = transposed && rows.extent >= short_axis;
  const int64_t area = transposed ? square_side * square_side : tile_elements;
  const int64_t widest = transposed ? area / rows.extent : area;
  const int64_t width = std::min(columns.extent, in_squares ? square_side : widest);
  const int64_t height = std::min(rows.extent, in_squares ? square_side : area / width);
  const bool in_vectors = in_squares && rows.source_step == 1 && columns.target_step == 1;

  with_mover(from, to, [&](auto mover) {
    copy.for_each_tile(rows, columns, height, width, [&](Tile tile) {
      if constexpr (requires { requires std::integral<typename decltype(mover)::Element>; }) {
        if (in_vectors) {
          return transpose_square(mover.from + tile.source, columns.source_step, tile.height,
                                  tile.width, mover.to + tile.target, rows.target_step);
        }
      }
      move_rows(mover, tile, rows, columns);
    });
  });
}

}  // namespace

void copy_box(Shape box, const Tensor& from, Layout source, Tensor& to, Layout target) {
  if (std::ranges::count(box, 0) > 0) return;
  collapse(box, {&source, &target});
  const size_t last = box.size() - 1;
  const size_t row_axis = transposed_axis(source).value_or(last - 1);
  const bool fills_vectors = source.strides[last] == 1 && target.strides[last] == 1 &&
                             byte_count(from.type(), box[last]) >= vector_bytes;
  const bool is_short = last > 0 && ((box[last] < short_axis && !fills_vectors) ||
                                     box[last] * box[row_axis] < small_plane);
  const auto method = is_short ? copy_by_table : copy_by_rows;
  method({std::move(box), std::move(source), std::move(target)}, from, to);
}

Tensor zero_of(ElementType type) {
  Tensor zero(type, {});
  with_mover(zero, zero, [](auto mover) { mover.clear(0, 1); });
  return zero;
}

void place_runs(const Tensor& from, int64_t first, std::span<const int64_t> starts, int64_t length,
                Tensor& to) {
  with_mover(from, to, [&](auto mover) { spread_runs(mover, first, starts, length); });
}

bool copy_within(const Tensor& from, int64_t base, int64_t extent, std::span<const int64_t> offsets,
                 Tensor& to, int64_t first) {
  bool inside = false;
  with_mover(from, to,
             [&](auto mover) { inside = move_within(mover, base, extent, offsets, first); });
  return inside;
}

void copy_runs(const Tensor& from, int64_t base, std::span<const int64_t> starts, int64_t length,
               Tensor& to, int64_t first) {
  with_mover(from, to, [&](auto mover) { move_runs(mover, base, starts, length, first); });
}

}  // namespace opref::reference
