#pragma once

#include "opref/reference/function_ref.h"
#include "opref/reference/tensor.h"
#include "simd/folds.h"
#include "src/blocks.h"

/// @file
/// Combines many terms into each of a block of results, for reductions and pools.

namespace opref::reference {

/// Runs below this length would leave most of a vector idle. They fold faster if those of all the
/// results fit one block.
inline constexpr int64_t short_run = 16;

/// Where the terms of up to `block_size` adjacent results lie in a tensor. Each result has `runs`
/// runs of `length` adjacent elements; run r of result i begins at `offset + start(r) + i *
/// length`.
struct Terms {
  const Tensor* data;
  int64_t offset;
  int64_t results;
  int64_t runs;
  int64_t length;
  /// Writes start(r) for `count` runs from run `first` on.
  FunctionRef<void(int64_t first, int64_t count, int64_t* starts)> list_starts;

  int64_t per_result() const { return runs * length; }

  /// Reads up to `block_size` terms of one result, from term `first` on.
  template <class Word>
  void load(int64_t result, int64_t first, int64_t count, Word* values) const;
};

/// The partial results of a fold; simd/folds.h says what they mean.
template <class Word>
struct Folded {
  Block<Word> values;
  Block<Word> notes;
};

/// Folds all the terms, on several threads if there are many. The order of the steps depends on
/// the layout alone. `Word` is `double` or `uint64_t`.
template <class Word>
void fold(const simd::Fold<Word>& rule, const Terms& terms, Folded<Word>& folded);

}  // namespace opref::reference
