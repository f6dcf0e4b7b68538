#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// What an index outside its axis gives.
enum class OutOfRange : uint8_t {
  error,  ///< An `Error` that names the index.
  zeros,  ///< A slice of zeros.
};

/// Picks slices of `data` along `axis`. The first `batch_dims` axes of `data` and `indices` pair
/// up. A negative index counts from the end.
void gather(const Tensor& data, const Tensor& indices, size_t axis, size_t batch_dims,
            OutOfRange out_of_range, Tensor& out);

/// Picks one element of `data` for each index: the one at the index's own position, but for `axis`.
/// A negative index counts from the end, and one outside the axis is an error.
void gather_elements(const Tensor& data, const Tensor& indices, size_t axis, Tensor& out);

/// Picks the slice of `data` that each tuple along the last axis of `indices` names. The first
/// `batch_dims` axes pair up. A negative index counts from the end, and one outside its axis is an
/// error.
void gather_nd(const Tensor& data, const Tensor& indices, size_t batch_dims, Tensor& out);

/// Follows each beam of `ids` `[steps, batches, beams]` back through `parents`, from the last step
/// that `lengths` gives its batch. All after a beam's first `end_token` becomes that token.
void gather_tree(const Tensor& ids, const Tensor& parents, const Tensor& lengths,
                 const Tensor& end_token, Tensor& out);

}  // namespace opref::reference
