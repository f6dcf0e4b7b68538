#pragma once

#include "simd/levels.h"

/// @file
/// The vector loops of resampling. They round each product and add in the order of the taps, so
/// every level gives the same bytes.

namespace opref::simd {

/// Tap `t` of result `j` is entry `t * pitch + j` of both lists. A weight of 0 reads nothing.
struct Taps {
  const int64_t* sources;
  const double* weights;
  int64_t taps;
  int64_t pitch;
  int64_t origin = 0;  ///< The source that lies at the start of the values.
};

/// The shortest row that `blend_rows` takes.
inline constexpr int64_t least_blended_row = 8;

struct TapLoops {
  /// Each source is one value. If there are `factors`, each result is multiplied by its own.
  void (*blend_values)(const double* values, const Taps& taps, const double* factors, int64_t count,
                       double* results);
  /// Each source, and each result, is a row of `length` values.
  void (*blend_rows)(const double* values, const Taps& taps, int64_t length, int64_t count,
                     double* results);
};

OPREF_DECLARE_LOOPS(TapLoops, tap_loops)

}  // namespace opref::simd
