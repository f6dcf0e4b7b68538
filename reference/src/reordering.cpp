#include "opref/reference/reordering.h"

#include <algorithm>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/pieces.h"

namespace opref::reference {
namespace {

/// A view of a tensor with more axes, and an order of those. It may exceed the limit on rank.
struct Permutation {
  Shape view;
  std::vector<size_t> order;

  Permutation inverse() const {
    Permutation result{.order = order};
    for (size_t i = 0; i < order.size(); ++i) {
      result.view.push_back(view[order[i]]);
      result.order[order[i]] = i;
    }
    return result;
  }

  void apply(const Tensor& x, Tensor& out) const {
    const Layout dense = dense_layout(view);
    Shape box;
    Layout source;
    for (const size_t axis : order) {
      box.push_back(view[axis]);
      source.strides.push_back(dense.strides[axis]);
    }
    copy_box(box, x, source, out, dense_layout(box));
  }
};

Permutation stacking(Shape shape, std::span<const int64_t> block, size_t place) {
  const size_t leading = shape.size() - block.size();
  Permutation result{.view = shape, .order = std::vector<size_t>(leading)};
  result.view.resize(leading);
  std::iota(result.order.begin(), result.order.end(), 0);
  for (size_t i = 0; i < block.size(); ++i) {
    const size_t axis = result.view.size();
    result.view.insert(result.view.end(), {shape[leading + i] / block[i], block[i]});
    result.order.push_back(axis);
    result.order.insert(result.order.begin() + static_cast<int64_t>(place + i), axis + 1);
  }
  return result;
}

std::vector<int64_t> checked_lengths(const Tensor& lengths, int64_t extent) {
  std::vector<int64_t> result;
  for (const double length : to_vector<double>(lengths)) {
    const bool is_inside = 0 <= length && length <= static_cast<double>(extent);
    if (!is_inside) {
      throw Error("length {} at element [{}] is outside an axis of {}", length, result.size(),
                  extent);
    }
    result.push_back(static_cast<int64_t>(length));
  }
  return result;
}

/// Where position `at` comes from, if the first `length` are reversed.
int64_t reversed(int64_t at, int64_t length) { return at < length ? length - 1 - at : at; }

}  // namespace

void tile(const Tensor& x, Tensor& out) {
  if (out.size() == 0) return;
  Shape shape = x.shape();
  shape.insert(shape.begin(), out.rank() - x.rank(), 1);
  const Layout dense = dense_layout(shape);
  Shape box;
  Layout source;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    box.insert(box.end(), {out.shape()[axis] / shape[axis], shape[axis]});
    source.strides.insert(source.strides.end(), {0, dense.strides[axis]});
  }
  copy_box(box, x, source, out, dense_layout(box));
}

void roll(const Tensor& x, std::span<const int64_t> shifts, Tensor& out) {
  const Layout dense = dense_layout(x.shape());
  std::vector<Pieces> axes;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    const int64_t stride = dense.strides[axis];
    const int64_t rest = x.shape()[axis] - shifts[axis];
    axes.push_back({{shifts[axis], rest * stride, stride}, {rest, 0, stride}});
  }
  copy_pieces(std::move(axes), x, {}, out, dense);
}

void reverse(const Tensor& x, AxisSet axes, Tensor& out) {
  std::vector<Progression> positions;
  for (const int64_t extent : x.shape()) {
    positions.push_back(axes[positions.size()] ? Progression{extent - 1, -1, extent}
                                               : Progression{0, 1, extent});
  }
  slice(x, positions, out);
}

void reverse_sequence(const Tensor& x, const Tensor& lengths, size_t batch_axis,
                      size_t sequence_axis, Tensor& out) {
  const std::vector<int64_t> counts = checked_lengths(lengths, x.shape()[sequence_axis]);
  if (x.size() == 0) return;
  // A line goes along the later of the two axes, and has a run of elements at each position.
  const size_t outer = std::min(batch_axis, sequence_axis);
  const size_t inner = std::max(batch_axis, sequence_axis);
  const int64_t extent = x.shape()[inner];
  const int64_t run = x.extent(inner + 1, x.rank());
  const int64_t stride = x.extent(outer + 1, x.rank());

  const auto copy_line = [&](int64_t base, int64_t first, int64_t count) {
    const int64_t at = base / stride % x.shape()[outer];
    Block<int64_t> starts;
    if (inner == sequence_axis) {
      const int64_t length = counts[at];
      for (int64_t i = 0; i < count; ++i) starts[i] = reversed(first + i, length) * run;
    } else {
      for (int64_t i = 0; i < count; ++i) {
        starts[i] = reversed(at, counts[first + i]) * stride + (first + i) * run;
      }
    }
    const int64_t origin = inner == sequence_axis ? base : base - at * stride;
    copy_runs(x, origin, std::span(starts).first(count), run, out, base + first * run);
  };
  const auto copy_lines = [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end;) {
      const int64_t first = i % extent;
      const int64_t count = std::min({extent - first, end - i, block_size});
      copy_line((i - first) * run, first, count);
      i += count;
    }
  };
  parallel_for(x.size() / run, 1 + 0.15 * static_cast<double>(run), copy_lines);
}

void shuffle(const Tensor& x, size_t axis, int64_t groups, Tensor& out) {
  if (x.size() == 0) return;
  const Shape view{x.extent(0, axis), groups, x.shape()[axis] / groups,
                   x.extent(axis + 1, x.rank())};
  Permutation{view, {0, 2, 1, 3}}.apply(x, out);
}

void stack_blocks(const Tensor& x, std::span<const int64_t> block, size_t place, Tensor& out) {
  if (x.size() > 0) stacking(x.shape(), block, place).apply(x, out);
}

void unstack_blocks(const Tensor& x, std::span<const int64_t> block, size_t place, Tensor& out) {
  if (x.size() > 0) stacking(out.shape(), block, place).inverse().apply(x, out);
}

}  // namespace opref::reference
