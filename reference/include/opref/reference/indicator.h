#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Kernels that mark some positions of a tensor with one value, and all others with another.

namespace opref::reference {

/// What `one_hot` makes of a negative index.
enum class NegativeIndices : uint8_t {
  ignore_negative,  ///< It marks nothing.
  normalize,        ///< It counts from the end.
};

/// Puts the scalar `on` where the position along `axis` of `out` is the index, and `off` elsewhere.
void one_hot(const Tensor& indices, const Tensor& on, const Tensor& off, size_t axis,
             NegativeIndices negative, Tensor& out);

/// Puts 1 where the column, in the last two axes, is the row plus `diagonal`, and 0 elsewhere.
void eye(int64_t diagonal, Tensor& out);

}  // namespace opref::reference
