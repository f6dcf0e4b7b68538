#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"

/// @file
/// Packed types as one code a byte. Elements form one bit stream from the low bit of byte 0,
/// except that u1 starts at the high bit.

namespace opref {

/// Reads the codes of `count` elements from flat index `first` on.
void unpack(const Tensor& tensor, int64_t first, int64_t count, uint8_t* codes);

/// Writes the low bits of each code. Threads may write disjoint runs at once, even in one byte.
void pack(const uint8_t* codes, int64_t count, Tensor& tensor, int64_t first);

}  // namespace opref
