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
class ProductRounder {
 public:
  /// A term passes through at most `additions` roundings on its way into a sum.
  ProductRounder(const Product& product, int64_t additions);

  /// Stores the run unless more than `patience` of its sums are in doubt. Redoing one costs about
  /// as much as computing sixty, so the caller may prefer to come back with tighter magnitudes.
  bool try_store(const SumRun& run, int64_t patience);

  void store(const SumRun& run) { try_store(run, run.count); }

 private:
  /// What proves a line's sums exact, without computing them again.
  struct LineFacts {
    double grain = 0;    ///< A power of two that divides every term; 0 until it is needed.
    uint64_t signs = 0;  ///< The sign bits of the first 64 terms.
  };

  const LineFacts& facts(const Factor& factor, int64_t line, LineFacts& cached) const;
  bool is_exact(const SumRun& run, int64_t index);
  double settled(int64_t row, int64_t column) const;
  void store_integers(const SumRun& run) const;

  const Product* product_;
  double error_;
  int64_t fact_row_ = -1;
  int64_t fact_column_ = -1;
  LineFacts row_facts_;
  std::vector<LineFacts> column_facts_;
};

}  // namespace opref::reference
