#pragma once

#include <span>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Multiplies the matrices in the last two axes; the axes before them broadcast. A vector is one
/// row of `a` or one column of `b`, and is never transposed. Only the size of `out` matters.
void matmul(const Tensor& a, const Tensor& b, bool transpose_a, bool transpose_b, Tensor& out);

/// Multiplies consecutive runs of the rows of `a` `[rows, K]` with the transposed matrices of `b`
/// `[G, N, K]`. Run `g` stops before row `ends[g]`, and the rows behind the last run give zeros.
/// Throws `Error` if the ends descend or leave the rows.
void grouped_matmul(const Tensor& a, const Tensor& b, std::span<const int64_t> ends, Tensor& out);

}  // namespace opref::reference
