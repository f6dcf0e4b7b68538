#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// What an index outside its axis gives.
enum class OutOfRange : uint8_t { error, zeros };

/// Picks slices of `data` along `axis`. The first `batch_dims` axes of `data` and `indices` pair
/// up. A negative index counts from the end.
void gather(const Tensor& data, const Tensor& indices, size_t axis, size_t batch_dims,
            OutOfRange out_of_range, Tensor& out);

}  // namespace opref::reference
