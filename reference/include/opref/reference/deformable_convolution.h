#pragma once

#include <cstdint>

#include "opref/reference/tensor.h"
#include "opref/reference/window.h"

namespace opref::reference {

/// How a deformable convolution samples its data.
struct Deformation {
  Window window;              ///< Where the taps lie before their offsets.
  int64_t groups;             ///< Of channels and filters, as in a group convolution.
  int64_t deformable_groups;  ///< Of channels that share their offsets.
  /// Whether samples fade into zeros around the data. Otherwise they are 0 before the first pixel,
  /// and the last pixel repeats once.
  bool fades;
};

/// Convolves `data` `[N, C, H, W]` with `filters`, moving each tap by its `offsets` and multiplying
/// it by its `mask`, which may be no tensor. Floats are computed in double; integers wrap.
void deformable_convolution(const Tensor& data, const Tensor& offsets, const Tensor& filters,
                            const Tensor& mask, const Deformation& how, Tensor& out);

}  // namespace opref::reference
