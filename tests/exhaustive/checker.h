#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "exhaustive/oracles.h"

namespace opref::exhaustive {

/// Finds results that are not the correctly rounded ones.
class Checker {
 public:
  /// The length of the runs of consecutive f32 values that `check_runs` takes.
  static constexpr int run_length = 256;

  /// The oracle must outlive it.
  Checker(const Oracle& oracle, ElementType type);

  /// From the C library in double, or from MPFR where that is too near a rounding boundary.
  double expected(double x) const;

  /// The indices at which `y` is wrong for `x`.
  std::vector<int64_t> check(const Tensor& x, const Tensor& y) const;

  /// The same, far faster, for f32 bit patterns that count up from a multiple of `run_length`. An
  /// estimate of each run clears the results that are plainly right, and never condemns one.
  std::vector<int64_t> check_runs(const Tensor& x, const Tensor& y);

 private:
  using Run = std::array<double, run_length>;

  bool is_right(double x, double y) const;
  bool interpolate(const float* x, Run& estimate) const;
  bool rotate(const float* x, Run& estimate);

  const Oracle* oracle_;
  ElementType type_;
  Parameters parameters_;

  /// The sines and cosines of the multiples of `spacing_`.
  double spacing_ = 0;
  Run sines_{};
  Run cosines_{};
};

}  // namespace opref::exhaustive
