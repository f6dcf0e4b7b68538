#pragma once

#include <span>

#include "opref/reference/tensor.h"

/// @file
/// Kernels that rearrange elements of any type and keep their bits.

namespace opref::reference {

/// Copies all elements in order; the shapes may differ.
void copy(const Tensor& x, Tensor& out);

/// A copy of `x` that shares no memory with it.
Tensor copied(const Tensor& x);

/// Joins `parts` along `axis`.
void concat(std::span<const Tensor> parts, size_t axis, Tensor& out);

/// Cuts `x` along `axis` into consecutive pieces of the shapes of `parts`.
void split(const Tensor& x, size_t axis, std::span<Tensor> parts);

/// Makes axis `order[i]` of `x` axis `i` of `out`.
void transpose(const Tensor& x, std::span<const int64_t> order, Tensor& out);

/// `count` positions along an axis, `step` apart.
struct Progression {
  int64_t first;  ///< The first position.
  int64_t step;   ///< From each to the next; negative to go backward.
  int64_t count;  ///< How many there are.
};

/// Takes the given positions of each axis of `x`. `out` may have any shape that holds them.
void slice(const Tensor& x, std::span<const Progression> positions, Tensor& out);

/// Copies `x`, with `updates` at the given positions of each axis.
void slice_scatter(const Tensor& x, const Tensor& updates, std::span<const Progression> positions,
                   Tensor& out);

/// Repeats `x` to the shape of `out`, as NumPy broadcasts.
void broadcast(const Tensor& x, Tensor& out);

}  // namespace opref::reference
