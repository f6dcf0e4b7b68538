#include "src/reducer.h"

#include <span>

#include "opref/reference/parallel.h"
#include "src/copier.h"
#include "src/layout.h"

namespace opref::reference {
namespace {

constexpr double nanoseconds_per_element = 0.25;
/// Results whose terms lie in runs are taken in blocks of about this many adjacent elements.
constexpr int64_t long_run_elements = 16 << 10;
/// A block of fewer elements costs more to set up than to gather with its neighbours.
constexpr int64_t tiny_block = 128;
constexpr int64_t gathered_results = 256;

/// Some of the axes of a tensor.
struct Axes {
  Shape box;
  Layout layout;

  /// The flat indices of `count` positions, from the `first` on.
  void list(int64_t first, int64_t count, int64_t* indices) const {
    for (int64_t done = 0; done < count;) {
      const int64_t size = std::min(count - done, box.back() - (first + done) % box.back());
      const int64_t start = layout.locate(first + done, box);
      const int64_t stride = layout.strides.back();
      for (int64_t i = 0; i < size; ++i) indices[done + i] = start + i * stride;
      done += size;
    }
  }
};

Axes collapsed_axes(const Shape& shape, AxisSet chosen) {
  Axes axes{shape, dense_layout(shape)};
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (!chosen[axis]) axes.box[axis] = 1;
  }
  collapse(axes.box, {&axes.layout});
  return axes;
}

/// Copies the terms of many results into rows first, one row for each term.
void reduce_gathered(const Tensor& data, const Axes& kept, const Axes& reduced, Finisher finish,
                     Tensor& out) {
  const int64_t terms = element_count(reduced.box);
  Block<int64_t> term_offsets;
  reduced.list(0, terms, term_offsets.data());
  const auto list_starts = [](int64_t first, int64_t count, int64_t* starts) {
    for (int64_t i = 0; i < count; ++i) starts[i] = (first + i) * gathered_results;
  };
  const auto reduce_results = [&](int64_t begin, int64_t end) {
    Tensor rows(data.type(), {terms, gathered_results});
    for_each_block(begin, end, gathered_results, [&](int64_t first, int64_t count) {
      Block<int64_t> origins;
      kept.list(first, count, origins.data());
      for (int64_t k = 0; k < terms; ++k) {
        copy_runs(data, term_offsets[k], std::span(origins).first(count), 1, rows,
                  k * gathered_results);
      }
      finish({&rows, 0, count, terms, 1, list_starts}, out, first);
    });
  };
  parallel_for(out.size(), static_cast<double>(terms + 2), reduce_results);
}

void reduce_nothing(const Tensor& data, Finisher finish, Tensor& out) {
  const auto no_starts = [](int64_t /*first*/, int64_t /*count*/, int64_t* /*starts*/) {};
  parallel_for(out.size(), 1, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      finish({&data, 0, count, 0, 1, no_starts}, out, first);
    });
  });
}

}  // namespace

void reduce(const Tensor& data, AxisSet axes, Finisher finish, Tensor& out) {
  if (data.size() == 0) return reduce_nothing(data, finish, out);
  const Axes kept = collapsed_axes(data.shape(), ~axes);
  Axes reduced = collapsed_axes(data.shape(), axes);
  const int64_t terms = element_count(reduced.box);
  // The results along the last kept axis are adjacent, and only those can share a block.
  const int64_t line = kept.box.back();
  if (line * terms < tiny_block && kept.box.size() > 1) {
    return reduce_gathered(data, kept, reduced, finish, out);
  }

  int64_t length = 1;
  if (reduced.layout.strides.back() == 1) {
    std::swap(length, reduced.box.back());
    collapse(reduced.box, {&reduced.layout});
  }
  const int64_t span = length < short_run ? block_size : long_run_elements;
  const int64_t width = std::clamp<int64_t>(span / length, 1, line);
  const int64_t blocks_in_line = ceil_div(line, width);
  const auto list_starts = [&](int64_t first, int64_t count, int64_t* starts) {
    reduced.list(first, count, starts);
  };
  const auto reduce_blocks = [&](int64_t begin, int64_t end) {
    for (int64_t block = begin; block < end; ++block) {
      const int64_t column = block % blocks_in_line * width;
      const int64_t first = block / blocks_in_line * line + column;
      finish({&data, kept.layout.locate(first, kept.box), std::min(width, line - column),
              terms / length, length, list_starts},
             out, first);
    }
  };
  parallel_for_coarse(out.size() / line * blocks_in_line,
                      nanoseconds_per_element * static_cast<double>(width * (terms + 4)),
                      reduce_blocks);
}

}  // namespace opref::reference
