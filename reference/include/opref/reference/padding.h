#pragma once

#include <span>

#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

/// @file
/// Kernels that read a tensor of any type beyond its ends.

namespace opref::reference {

/// What lies beyond the ends of an axis.
enum class PadMode : uint8_t {
  constant,   ///< One value.
  edge,       ///< The nearest element.
  reflect,    ///< The mirror image about the nearest element.
  symmetric,  ///< The mirror image about the end, which repeats that element.
};

/// Fills `out` from `x`, whose first element lands at position `before`, which may be negative.
/// `value` is the scalar of the mode `constant`; without a tensor, zero.
void pad(const Tensor& x, std::span<const int64_t> before, PadMode mode, const Tensor& value,
         Tensor& out);

/// Stacks what each tap of a window reads of images `[N, C, H, W]` along the channels, with the
/// taps outermost. The padding is zero.
void extract_patches(const Tensor& x, const Window& window, Tensor& out);

}  // namespace opref::reference
