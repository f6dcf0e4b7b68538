#include "opref/reference/indicator.h"

#include <algorithm>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "src/copier.h"
#include "src/mover.h"

namespace opref::reference {

void one_hot(const Tensor& indices, const Tensor& on, const Tensor& off, size_t axis,
             NegativeIndices negative, Tensor& out) {
  if (out.size() == 0) return;
  broadcast(off, out);
  const int64_t depth = out.shape()[axis];
  const int64_t stride = out.extent(axis + 1, out.rank());
  const int64_t wrap = negative == NegativeIndices::normalize ? depth : 0;
  const auto mark = [&](int64_t first, int64_t count) {
    Block<int64_t> block;
    load_indices(indices, first, count, block.data());
    with_mover(on, out, [&](auto mover) {
      int64_t base = first / stride * stride * depth;
      int64_t column = first % stride;
      for (const int64_t given : std::span(block).first(count)) {
        const int64_t index = given < 0 ? given + wrap : given;
        if (0 <= index && index < depth) mover.move_one(0, base + index * stride + column);
        if (++column == stride) {
          column = 0;
          base += stride * depth;
        }
      }
    });
  };
  parallel_for(indices.size(), 3,
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, mark); });
}

void eye(int64_t diagonal, Tensor& out) {
  if (out.size() == 0) return;
  broadcast(zero_of(out.type()), out);
  const int64_t rows = out.shape()[out.rank() - 2];
  const int64_t columns = out.shape().back();
  if (diagonal <= -rows || diagonal >= columns) return;
  const int64_t top = std::max<int64_t>(-diagonal, 0);
  const int64_t left = std::max<int64_t>(diagonal, 0);
  const Shape ones{out.size() / (rows * columns), std::min(rows - top, columns - left)};
  copy_box(ones, make_tensor<double>(out.type(), {}, {1}), {0, {0, 0}}, out,
           {top * columns + left, {rows * columns, columns + 1}});
}

}  // namespace opref::reference
