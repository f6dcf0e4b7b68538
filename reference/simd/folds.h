#pragma once

#include <cstdint>

#include "simd/levels.h"

/// @file
/// The loops of reductions and pools. A *fold* combines terms into a partial result of two words,
/// `double` or `uint64_t`: a value, and a note whose meaning depends on the fold.

namespace opref::simd {

/// The partial results of some adjacent outputs.
template <class Word>
struct FoldState {
  Word* values;
  Word* notes;
  int64_t count;
};

/// Adds terms to each partial result, straight from memory of type `T`.
template <class T, class Word>
struct FoldReaders {
  /// Result i takes `data[starts[k] + i]` for each k < `terms`, as term number `first_term + k`.
  void (*rows)(const T* data, const int64_t* starts, int64_t first_term, int64_t terms,
               FoldState<Word> state);
  /// Result i takes the `length` elements from `data + i * stride` on, in no particular order.
  void (*runs)(const T* data, int64_t stride, int64_t length, FoldState<Word> state);
};

template <class Word>
struct Fold {
  Word identity;  ///< The value before any term. The note starts at 0.
  FoldReaders<Word, Word> wide;
  FoldReaders<float, Word> f32;  ///< Null for integers.
  /// Appends the partial results of later terms.
  void (*merge)(FoldState<Word> later, FoldState<Word> state);
};

/// The folds that order their terms. For reals, NaN wins and -0 is below +0.
template <class Word>
struct OrderFolds {
  Fold<Word> greatest;
  Fold<Word> least;
  /// Notes the number of the first greatest term. Rows only.
  Fold<Word> first_greatest;
};

struct FoldLoops {
  Fold<double> sum;
  Fold<double> bounded_sum;  ///< Notes the sum of the terms' absolute values.
  Fold<double> checked_sum;  ///< Notes the sum of what each addition lost, in absolute value.
  Fold<double> product;      ///< The result is the value times 2 to the power of the note.
  Fold<double> bounded_absolute_sum;  ///< `bounded_sum` of the absolute values.
  Fold<double> checked_absolute_sum;  ///< `checked_sum` of them.
  Fold<double> square_sum;
  OrderFolds<double> reals;

  Fold<uint64_t> signed_sum;    ///< The note is the upper half of 128 bits.
  Fold<uint64_t> unsigned_sum;  ///< Likewise.
  Fold<uint64_t> wrapping_product;
  Fold<uint64_t> signed_absolute_sum;  ///< Wraps.
  OrderFolds<uint64_t> signed_integers;
  OrderFolds<uint64_t> unsigned_integers;

  /// Divides sums by whole numbers. Each note, a bound on the error, becomes one on the quotient's,
  /// or 0 if it is sure to round to f32 and narrower floats as the exact one does.
  void (*divide_sums)(const double* divisors, FoldState<double> sums);

  /// Running sums of `width` interleaved lines: `sums[width + i]` becomes `sums[i] + terms[i]`.
  void (*scan)(const double* terms, int64_t width, int64_t count, double* sums);
  /// Follows `scan`: runs `lows` likewise on what each addition lost, and replaces each term by its
  /// two sums together, rounded to odd. Returns what the additions to `lows` lost in all.
  double (*compensate_scan)(double* terms, int64_t width, int64_t count, const double* sums,
                            double* lows);
};

OPREF_DECLARE_LOOPS(FoldLoops, fold_loops)

}  // namespace opref::simd
