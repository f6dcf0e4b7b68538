#pragma once

#include <cstdint>

#include "opref/reference/codec.h"

/// @file
/// The one matrix product behind MatMul, the convolutions and attention.

namespace opref::reference {

/// One side of a product, seen as *lines* of *terms*: the rows of the left matrix, or the columns
/// of the right one. Either the terms of a line or the lines of a term are adjacent in memory.
struct Factor {
  const Tensor* tensor;
  int64_t offset;
  int64_t lines;
  int64_t line_stride;
  int64_t term_stride;
  /// If given, replaces the multiples of `term_stride`, and lines are adjacent.
  const int64_t* term_offsets = nullptr;

  bool has_adjacent_terms() const { return term_offsets == nullptr && term_stride == 1; }

  int64_t locate(int64_t line, int64_t term) const {
    return offset + line * line_stride +
           (term_offsets != nullptr ? term_offsets[term] : term * term_stride);
  }

  /// Reads `count` terms of one line, from term `first` on.
  template <Wide T>
  void load_terms(int64_t line, int64_t first, int64_t count, T* values) const {
    if (has_adjacent_terms()) return load(*tensor, locate(line, first), count, values);
    if (tensor->type() == ElementType::f32) {
      for (int64_t k = 0; k < count; ++k) {
        values[k] = T(tensor->data<float>()[locate(line, first + k)]);
      }
    } else {
      for (int64_t k = 0; k < count; ++k) values[k] = element<T>(*tensor, locate(line, first + k));
    }
  }
};

/// Element (i, j), the sum over the terms of left line i times right line j, goes to flat index
/// `offset + i * row_stride + j` of `out`.
struct Product {
  Factor left;
  Factor right;
  int64_t terms;
  Tensor* out;
  int64_t offset;
  int64_t row_stride;

  int64_t locate(int64_t row, int64_t column) const { return offset + row * row_stride + column; }

  /// A guess at the nanoseconds that it takes.
  double cost() const {
    return 200 +
           static_cast<double>(left.lines * right.lines) * (0.5 + static_cast<double>(terms) / 40);
  }
};

/// Computes the product. An f64 output gets sums in double, the same on any number of threads, and
/// its factors may have any float type. Narrower floats are correctly rounded. Integers wrap.
void multiply(const Product& product);

}  // namespace opref::reference
