#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "opref/judge/profile.h"
#include "src/judge/ball.h"

/// @file
/// Bounds outgrow the values in a deep graph. The screen instead simulates a plugin's rounding, and
/// compares the size of the plugin's errors with the size of the simulated ones.

namespace opref::judge {

/// The plugin's errors may be this many times the simulated ones.
inline constexpr double screen_limit = 3;

/// One element's error may be this many times the simulated error of elements like it.
inline constexpr double outlier_limit = 50;

/// Fewer values than this exceed the limit by chance too often.
inline constexpr int64_t least_screened_values = 10;

/// Whether a simulation rounds at the Converts that narrow one real type to another.
enum class Narrowing : uint8_t { kept, skipped };

struct Simulation {
  /// The outputs, computed in double throughout. Only one that depends on an open choice has radii.
  Balls exact;
  /// The inputs of each op of the model that has a `check` and follows no open choice. Their radii
  /// are how far a plugin's values may lie from them.
  std::map<const Op*, Balls> checked;
  std::vector<Balls> noisy;  ///< The same with simulated rounding.
  bool overflows = false;  ///< Whether a result lies beyond the type that a plugin may store it in.
  bool jumps = false;      ///< Whether the model has a decision on floats.
};

Simulation simulate(const Model& model, BallSpan inputs, const Profile& profile,
                    Narrowing narrowing);

/// How one real output compares.
struct Screening {
  int64_t values = 0;  ///< The elements that are finite in every run and in the plugin's output.
  double error = 0;    ///< Each of these three is a root mean square over the values.
  double noise = 0;
  double size = 0;
  double breadth = 0;  ///< How many of the values the error effectively rests on.
  int64_t worst = 0;   ///< The value with the largest error.

  double outlier_score = 0;  ///< The largest of an error over the noise of elements like it.
  int64_t outlier = 0;

  std::vector<int64_t> broken;  ///< Where the plugin is infinite or NaN, and every run finite.
  bool is_special = false;      ///< Whether the plugin differs where a run is not finite.

  double score() const { return error == 0 ? 0 : error / noise; }
};

/// `actual` has the shape that output `index` has in every run.
Screening screen(const Simulation& simulation, size_t index, const Tensor& actual,
                 const Profile& profile);

}  // namespace opref::judge
