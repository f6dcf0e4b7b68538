#pragma once

#include <cstdint>
#include <vector>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Where the elements of a box lie in a tensor: position `p` is at `offset + sum(p * strides)`.
/// Strides count elements and may be zero or negative.
struct Layout {
  int64_t offset = 0;
  std::vector<int64_t> strides;

  /// The flat index of the box's `index`-th element in row-major order.
  int64_t locate(int64_t index, const Shape& box) const;
};

/// The layout of a whole tensor.
Layout dense_layout(const Shape& shape);

/// The layout that repeats a tensor of `shape` to the box `target`, as NumPy broadcasts.
Layout broadcast_layout(const Shape& shape, const Shape& target);

/// Drops axes of extent 1 and joins neighbours that all the layouts walk as one. The order of
/// elements stays, and at least one axis remains.
void collapse(Shape& box, std::initializer_list<Layout*> layouts);

}  // namespace opref::reference
