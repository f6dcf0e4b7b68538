#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "src/judge/edges.h"

/// @file
/// Bounds on samples of an image, whose coordinates a plugin rounds. docs/rules/tolerances.md
/// states them.

namespace opref::judge {

/// The unit roundoff of a plugin's coordinates and weights. For integers it is that of f32.
double sampling_roundoff(const Application& op);

/// How far a plugin's coordinate may lie from the exact one.
double coordinate_radius(const Application& op, double coordinate);

/// The relative error of keeping a step in 16 bits; 0 if the op's values are not stored so.
double step_roundoff(const Application& op);

/// The share of a blend's bound that honest rounding typically takes.
inline constexpr double typical_sampling_error = 1.0 / 16;

/// That share of the radii that the op's `bound` gives.
Tensor share_of_bound(const Application& op, const Ball& result, double share);

/// The screen's noise for an op with a `mode`. In `nearest`, another pixel takes all of the bound.
Tensor sampling_noise(const Application& op, const Ball& result);

/// A pixel outside the data, which counts as 0.
inline constexpr int64_t outside = -1;

/// What a sample can read along one axis, wherever a plugin's coordinate lies.
struct Reach {
  std::vector<int64_t> pixels;
  /// How far the coordinate's error can move the sample, as a share of the pixels' range.
  double drift = 0;
  double doubt = 0;  ///< `unbounded` or `anything` if the coordinate is, and otherwise 0.
};

/// The same over all axes. Its pixels are flat indices.
class Neighbourhood : public Reach {
 public:
  /// Makes it one slice of the leading axes.
  void start_at(int64_t slice);
  /// Goes on to the next axis, which has `extent` pixels.
  void add_axis(const Reach& reach, int64_t extent);
};

/// Gives the neighbourhood of the sample at a flat index.
using Locator = FunctionRef<void(int64_t, Neighbourhood&)>;

/// What a neighbourhood holds.
struct Nearby {
  Nearby(const Tensor& values, const Tensor& radii, const Neighbourhood& around);

  /// Of the finite values, and as far as their radii go.
  double size() const { return std::max({-lowest, highest, 0.0}) + doubt; }
  /// The error that the radii and the coordinates cause in a mean of the pixels.
  double error() const;

  double lowest = unbounded;  ///< Of the finite values.
  double highest = -unbounded;
  double doubt;  ///< The largest radius.
  double drift;
  bool is_finite = true;
};

/// Bounds samples that each copy one pixel of the op's first input.
void bound_copies(const Application& op, Locator locate, Ball& out);

/// A weighted mean of pixels.
struct Blend {
  double axes;
  double terms;
  double gain;  ///< The most that the weights add up to in size.
  /// Whether integers may be rounded and saturated after each axis.
  bool has_passes = false;
};

/// Bounds samples that blend pixels of the op's first input.
void bound_blends(const Application& op, Latitude latitude, const Blend& blend, Locator locate,
                  Ball& out);

}  // namespace opref::judge
