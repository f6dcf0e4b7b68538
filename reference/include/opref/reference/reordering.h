#pragma once

#include <span>

#include "opref/reference/reduction.h"
#include "opref/reference/tensor.h"

/// @file
/// Kernels that repeat or reorder the positions along axes. They take elements of any type.

namespace opref::reference {

/// Repeats `x` along each axis until it fills `out`, which may have more leading axes.
void tile(const Tensor& x, Tensor& out);

/// Moves each element forward by `shifts[axis]`, from 0 to the extent, round the end of the axis.
void roll(const Tensor& x, std::span<const int64_t> shifts, Tensor& out);

/// Reverses the order of the positions along `axes`.
void reverse(const Tensor& x, AxisSet axes, Tensor& out);

/// In each batch, reverses as many leading positions of `sequence_axis` as `lengths` says. Throws
/// `Error` for a length outside the axis.
void reverse_sequence(const Tensor& x, const Tensor& lengths, size_t batch_axis,
                      size_t sequence_axis, Tensor& out);

/// Cuts `axis` into `groups` parts, and deals out one position of each in turn.
void shuffle(const Tensor& x, size_t axis, int64_t groups, Tensor& out);

/// Cuts the last axes of `x` into blocks of the extents `block`. The position within a block
/// leaves those axes, and comes to stand before axis `place`, which is at most the first of them.
void stack_blocks(const Tensor& x, std::span<const int64_t> block, size_t place, Tensor& out);

/// Undoes `stack_blocks`.
void unstack_blocks(const Tensor& x, std::span<const int64_t> block, size_t place, Tensor& out);

}  // namespace opref::reference
