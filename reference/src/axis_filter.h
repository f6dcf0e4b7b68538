#pragma once

#include <cstdint>
#include <vector>

#include "opref/reference/interpolation.h"

/// @file
/// Interpolate along one axis: its coordinates as exact fractions, and the weights that follow.

namespace opref::reference {

template <class Number>
struct Tap {
  int64_t pixel;  ///< Of the data, without its padding.
  Number weight;
};

class AxisFilter {
 public:
  /// The padded axis and the output must not be empty.
  AxisFilter(const Interpolation& how, const ResizedAxis& axis);

  Footprint footprint() const;

  /// The pixel of the padded axis that the filter `nearest` picks.
  int64_t nearest(int64_t position) const;

  /// Replaces `taps` with those of an output position that read data and have a weight. `Number` is
  /// double or `Rational`.
  template <class Number>
  void find_taps(int64_t position, std::vector<Tap<Number>>& taps) const;

 private:
  /// The limits on extents and scales keep every product below 2^120.
  __extension__ using Big = __int128;

  /// The weight of a pixel that is `distance / unit_` away.
  template <class Number>
  Number weight(Big distance) const;

  const Interpolation* how_;
  ResizedAxis axis_;
  /// Position o has the coordinate `(start_ + o * step_) / unit_`.
  Big start_ = 0;
  Big step_ = 1;
  Big unit_ = 1;
  /// The filter's argument is `distance * stretch_ / width_`.
  Big stretch_ = 1;
  Big width_ = 1;
  double reach_ = 1;
};

}  // namespace opref::reference
