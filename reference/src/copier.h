#pragma once

#include <span>

#include "opref/reference/tensor.h"
#include "src/layout.h"

/// @file
/// All data movement. It goes by element size, so it serves every type and keeps every bit.

namespace opref::reference {

/// Copies a box of elements between two tensors of one type, on several threads if it is large.
/// Its axes of extent 1 do not count toward the limit on rank.
void copy_box(Shape box, const Tensor& from, Layout source, Tensor& to, Layout target);

/// A scalar that holds zero, false or the empty string.
Tensor zero_of(ElementType type);

/// In `copy_runs`, the start of a run of zeros or empty strings.
inline constexpr int64_t zero_run = -1;

/// Copies a run of `length` elements from `base` plus each of `starts`, one after the other, to
/// flat index `first` on.
void copy_runs(const Tensor& from, int64_t base, std::span<const int64_t> starts, int64_t length,
               Tensor& to, int64_t first);

/// The reverse: consecutive runs from flat index `first` on go to each of `starts`, in that order.
void place_runs(const Tensor& from, int64_t first, std::span<const int64_t> starts, int64_t length,
                Tensor& to);

/// Copies the element at `base` plus each of `offsets` to flat index `first` on. Returns false at
/// the first offset that is not from 0 to `extent` less 1.
bool copy_within(const Tensor& from, int64_t base, int64_t extent, std::span<const int64_t> offsets,
                 Tensor& to, int64_t first);

}  // namespace opref::reference
