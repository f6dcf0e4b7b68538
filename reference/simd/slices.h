#pragma once

#include <cstdint>

#include "simd/levels.h"

/// @file
/// The vector loops of composites along an axis.

namespace opref::simd {

/// `count` slices of `length` doubles.
struct Slices {
  double* values;
  int64_t count;
  int64_t length;
  /// 0 if the slices lie end to end. Otherwise they lie side by side, and this is the distance
  /// between two elements of one slice.
  int64_t pitch = 0;
};

/// What turns one query's products with the keys into its scores.
struct Scoring {
  double scale;
  const double* mask;  ///< One value for each key, or null.
  bool mask_is_boolean;
  double sink;          ///< One more score, which has no key; -inf for none.
  double least_weight;  ///< What a finite score gets if its exponential underflows.
};

/// The constants of (x - `center`) * `factor` + `shift`: numbers, or an array of each.
template <class T>
struct Affine {
  T center;
  T factor;
  T shift;
};

/// The constants of x / (`bias` + `scale` * sum)^`exponent`. The exponent is positive and finite.
struct Damping {
  double bias;
  double scale;
  double exponent;
};

/// Composites on slices, in place. A slice's result does not depend on its neighbours.
struct SliceLoops {
  void (*softmax)(Slices slices);
  void (*log_softmax)(Slices slices);
  void (*subtract_mean)(Slices slices);
  /// Subtracts the mean, and divides by sqrt(variance + `inner_eps`) + `outer_eps`.
  void (*standardize)(Slices slices, double inner_eps, double outer_eps);
  /// Divides by sqrt(max(sum of squares + `added`, `least`)).
  void (*normalize_l2)(Slices slices, double added, double least);
  void (*rescale)(double* values, int64_t count, Affine<double> by);
  void (*rescale_each)(double* values, int64_t count, Affine<const double*> by);
  void (*damp)(double* values, const double* sums, int64_t count, Damping by);
  /// Replaces products with softmax's numerators, and returns its denominator.
  double (*weigh_keys)(double* products, int64_t count, const Scoring& scoring);
  void (*divide)(double* values, int64_t count, double divisor);
  bool (*all_finite)(const double* values, int64_t count);
};

OPREF_DECLARE_LOOPS(SliceLoops, slice_loops)

}  // namespace opref::simd
