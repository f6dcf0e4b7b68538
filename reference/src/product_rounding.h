#pragma once

#include <cstdint>
#include <vector>

#include "src/product.h"

/// @file
/// How sums that were computed in double become a product's exact results.

namespace opref::reference {

/// A run of one row's sums. `weight * magnitudes[j]` bounds the absolute values of the terms of
/// `sums[j]`, added up.
struct SumRun {
  int64_t row;
  int64_t column;
  int64_t count;
  double* sums;
  const double* magnitudes;
  double weight = 1;
};

/// Stores the runs of one block of a product, after redoing the sums that double leaves in doubt.
/// All its runs cover the same columns.
class ProductRounder {
 public:
  /// A term passes through at most `additions` roundings on its way into a sum.
  ProductRounder(const Product& product, int64_t additions);

  /// Stores the run unless more than `patience` of its sums are in doubt. Redoing one costs about
  /// as much as computing twenty, so the caller may prefer to come back with tighter magnitudes.
  bool try_store(const SumRun& run, int64_t patience);

  void store(const SumRun& run) { try_store(run, run.count); }

 private:
  /// A row or column, read once when one of its sums needs a second look.
  struct Line {
    std::vector<double> reals;
    std::vector<uint64_t> integers;
    double grain = 0;             ///< A power of two that divides every term; 0 until it is needed.
    std::vector<uint64_t> signs;  ///< The terms' sign bits, found with the grain.

    void study();
  };

  Line& line(const Factor& factor, int64_t index, Line& cached) const;
  Line& row_of(const SumRun& run);
  Line& column_of(const SumRun& run, int64_t index);

  bool prove_exact(const SumRun& run, int64_t index);
  double settled(const SumRun& run, int64_t index);
  void store_integers(const SumRun& run);

  const Product* product_;
  double error_;
  int64_t row_index_ = -1;
  Line row_;
  std::vector<Line> columns_;
};

}  // namespace opref::reference
