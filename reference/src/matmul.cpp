#include "opref/reference/matmul.h"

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

}  // namespace opref::reference
