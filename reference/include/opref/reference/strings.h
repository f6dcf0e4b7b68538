#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Between string tensors and runs of bytes. Nothing is decoded.

namespace opref::reference {

/// Cuts the bytes from each of `begins` up to the same element of `ends` out of the u8 `symbols`.
/// Throws `Error` for a range that is reversed or leaves them.
void pack_strings(const Tensor& begins, const Tensor& ends, const Tensor& symbols, Tensor& out);

/// The bytes of all the strings. Throws `Error` if an i32 cannot count them.
int64_t symbol_count(const Tensor& strings);

/// Joins the strings in the u8 `symbols`, and notes their ranges in the i32 `begins` and `ends`.
void unpack_strings(const Tensor& strings, Tensor& begins, Tensor& ends, Tensor& symbols);

}  // namespace opref::reference
