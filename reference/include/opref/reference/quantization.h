#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Quantization that keeps the element type. Operands broadcast to the shape of `out` as in NumPy.
/// In f32 and below, the decision is exact and the result is rounded once.

namespace opref::reference {

/// The ends of a range, for each element.
struct Limits {
  Tensor low;   ///< Where the first level lies.
  Tensor high;  ///< Where the last one lies.
};

/// Moves `x` to the nearest of `levels` even steps through `from`, ties to even, and gives the same
/// step through `to`. `levels` is from 2 to 2^53.
void fake_quantize(const Tensor& x, const Limits& from, const Limits& to, int64_t levels,
                   Tensor& out);

/// Rounds x * scale - shift to the nearest finite value of `type`, which is f8e4m3 or f8e5m2, and
/// undoes the shift and the scale. A shift of -0 is none: it keeps the sign of every zero.
void fake_convert(const Tensor& x, const Tensor& scale, const Tensor& shift, ElementType type,
                  Tensor& out);

}  // namespace opref::reference
