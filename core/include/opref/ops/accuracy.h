#pragma once

#include <cstdint>
#include <limits>

namespace opref {

/// How an op's results come about. This tells the judge what a plugin may do differently.
enum class Accuracy : uint8_t {
  movement,   ///< Elements are copied. Inference moves value bounds through such an op too.
  exact,      ///< One IEEE operation, a comparison, or a result that is no float.
  selection,  ///< The greatest or least of some values; what NaN does is a convention.
  function,   ///< An element-wise function that plugins approximate.
  sum,        ///< A sum of `terms()` values or products.
  mean,       ///< Such a sum over a count.
  composite,  ///< Several steps, bounded by the op's error model in the judge.
};

/// The constants that the judge needs of an element-wise op. An op declares them as `slack`.
struct Slack {
  /// For an exact op: the ULPs by which a plugin may miss.
  double ulps = 0;
  /// For a function: the size that its absolute error scales with, given the first argument.
  double (*scale)(double x) = [](double /*x*/) { return 1.0; };
  /// The function's range.
  /// @{
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  /// @}
};

}  // namespace opref
