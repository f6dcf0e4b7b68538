#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

/// @file
/// Kernels that copy `data` and change the parts that indices name. A negative index counts from
/// the end, and one outside its axis is an error. What no index names keeps its bits.

namespace opref::reference {

/// What becomes of an element and the updates that land on it. Floats are correctly rounded, so the
/// updates' order does not matter. Integers wrap. @see ScatterElementsUpdate_12.md
enum class Combine : uint8_t { none, sum, sub, prod, min, max, mean };

/// How a scatter applies its updates.
struct Combination {
  Combine how = Combine::none;  ///< With `none`, the last update wins.
  bool uses_data = true;        ///< Whether the element of `data` is a term too.
};

/// The reverse of `gather`: replaces the slices along `axis`.
void scatter(const Tensor& data, const Tensor& indices, const Tensor& updates, size_t axis,
             Tensor& out);

/// The reverse of `gather_elements`. `indices` may be shorter than `data` in the other axes.
void scatter_elements(const Tensor& data, const Tensor& indices, const Tensor& updates, size_t axis,
                      Combination combination, Tensor& out);

/// The reverse of `gather_nd` without batches.
void scatter_nd(const Tensor& data, const Tensor& indices, const Tensor& updates,
                Combination combination, Tensor& out);

}  // namespace opref::reference
