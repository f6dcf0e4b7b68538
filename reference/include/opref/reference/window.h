#pragma once

#include <cstdint>
#include <vector>

namespace opref::reference {

/// How a window slides along one axis: at output position `o`, tap `t` reads input position
/// `o * stride + t * dilation - pad_begin`.
struct WindowAxis {
  int64_t taps = 1;       ///< The positions that one window reads.
  int64_t stride = 1;     ///< The step from one window to the next.
  int64_t dilation = 1;   ///< The step from one tap to the next.
  int64_t pad_begin = 0;  ///< The padding before the data.
  int64_t pad_end = 0;    ///< The padding after it.

  /// The distance from the first tap to just past the last.
  int64_t span() const { return (taps - 1) * dilation + 1; }
};

/// One entry for each spatial axis of a tensor `[batch, channels, spatial...]`.
using Window = std::vector<WindowAxis>;

}  // namespace opref::reference
