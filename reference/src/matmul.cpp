#include "opref/reference/matmul.h"

#include <algorithm>
#include <utility>

#include "opref/reference/parallel.h"
#include "src/layout.h"
#include "src/product.h"

namespace opref::reference {
namespace {

Shape batch_axes(const Tensor& tensor) {
  return {tensor.shape().begin(), tensor.shape().end() - (tensor.rank() == 1 ? 1 : 2)};
}

/// The first matrix of an operand, whose lines are its rows or else its columns.
Factor first_matrix(const Tensor& tensor, bool lines_are_rows) {
  const int64_t columns = tensor.shape().back();
  if (tensor.rank() == 1) return {&tensor, 0, 1, columns, 1};
  const int64_t rows = tensor.shape()[tensor.rank() - 2];
  return lines_are_rows ? Factor{&tensor, 0, rows, columns, 1}
                        : Factor{&tensor, 0, columns, 1, columns};
}

Shape broadcast_shape(Shape a, Shape b) {
  if (a.size() < b.size()) std::swap(a, b);
  for (size_t axis = 0; axis < b.size(); ++axis) {
    if (b[axis] != 1) a[a.size() - b.size() + axis] = b[axis];
  }
  return a;
}

}  // namespace

void matmul(const Tensor& a, const Tensor& b, bool transpose_a, bool transpose_b, Tensor& out) {
  if (out.size() == 0) return;
  const Factor left = first_matrix(a, !transpose_a);
  const Factor right = first_matrix(b, transpose_b);
  const int64_t terms = a.shape()[a.rank() - (transpose_a && a.rank() > 1 ? 2 : 1)];
  Product first{left, right, terms, &out, 0, right.lines};

  const Shape batch = broadcast_shape(batch_axes(a), batch_axes(b));
  const int64_t matrices = element_count(batch);
  if (element_count(batch_axes(b)) == 1 && !transpose_a) {
    // All matrices share the right factor, so they are one tall matrix.
    first.left.lines *= matrices;
    return multiply(first);
  }
  const Layout in_a = broadcast_layout(batch_axes(a), batch);
  const Layout in_b = broadcast_layout(batch_axes(b), batch);
  parallel_for_coarse(matrices, first.cost(), [&](int64_t begin, int64_t end) {
    Product product = first;
    for (int64_t matrix = begin; matrix < end; ++matrix) {
      product.left.offset = in_a.locate(matrix, batch) * left.lines * terms;
      product.right.offset = in_b.locate(matrix, batch) * right.lines * terms;
      product.offset = matrix * left.lines * right.lines;
      multiply(product);
    }
  });
}

void grouped_matmul(const Tensor& a, const Tensor& b, std::span<const int64_t> ends, Tensor& out) {
  const int64_t rows = a.shape()[0];
  const int64_t columns = b.shape()[1];
  const int64_t terms = b.shape()[2];
  const int64_t groups = std::ssize(ends);
  const auto start = [&](int64_t group) { return group == 0 ? 0 : ends[group - 1]; };
  for (int64_t group = 0; group < groups; ++group) {
    if (ends[group] < start(group) || ends[group] > rows) {
      throw Error("offsets[{}] is {}, outside {} to {}", group, ends[group], start(group), rows);
    }
  }
  if (out.size() == 0) return;

  const auto product = [&](int64_t group, int64_t first, int64_t last, int64_t count) {
    return Product{.left = {&a, first * terms, last - first, terms, 1},
                   .right = {&b, group * columns * terms, columns, terms, 1},
                   .terms = count,
                   .out = &out,
                   .offset = first * columns,
                   .row_stride = columns};
  };
  const double cost = product(0, 0, rows / std::max<int64_t>(groups, 1) + 1, terms).cost();
  parallel_for_coarse(groups, cost, [&](int64_t begin, int64_t end) {
    for (int64_t g = begin; g < end; ++g) multiply(product(g, start(g), ends[g], terms));
  });
  multiply(product(0, start(groups), rows, 0));
}

}  // namespace opref::reference
