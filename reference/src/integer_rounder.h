#pragma once

#include <gmpxx.h>

#include <cstdint>

#include "opref/reference/function_ref.h"
#include "opref/reference/tensor.h"

/// @file
/// How weighted sums of integers, computed in double, become the integers nearest to the exact
/// sums.

namespace opref::reference {

using Rational = mpq_class;

/// An element of an integer tensor.
Rational exact_element(const Tensor& tensor, int64_t index);

class IntegerRounder {
 public:
  /// The sums' terms come from `data`. Their weights add up to at most `gain` in size, and have a
  /// common denominator of at most `denominator`. A term is rounded at most `roundings` times.
  IntegerRounder(const Tensor& data, double gain, double denominator, int64_t roundings);

  /// Stores sums from flat index `first` on: to nearest, ties to even, and saturated. Where double
  /// cannot decide, it asks for the `exact` sum at a flat index.
  void store(double* sums, int64_t count, Tensor& out, int64_t first,
             FunctionRef<Rational(int64_t)> exact) const;

 private:
  double error_;
  bool near_ties_are_ties_;
};

}  // namespace opref::reference
