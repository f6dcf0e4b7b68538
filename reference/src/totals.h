#pragma once

#include "simd/folds.h"
#include "simd/loops.h"
#include "src/fold.h"

/// @file
/// From terms to finished results. Each function writes `terms.results` elements of `out`, from
/// flat index `first` on.

namespace opref::reference {

/// Correctly rounded sums; in f64, sums made in double. Integers wrap.
void store_sums(const Terms& terms, Tensor& out, int64_t first);

/// The same over a whole number for each result. An integer quotient is exact before it truncates,
/// and 0 if the divisor is.
void store_means(const Terms& terms, const double* divisors, Tensor& out, int64_t first);

/// Likewise, the sums of the absolute values.
void store_absolute_sums(const Terms& terms, Tensor& out, int64_t first);

/// Correctly rounded roots of the sums of squares; in f64, made in double without overflow or
/// underflow on the way. An integer root is exact before it truncates and wraps.
void store_norms(const Terms& terms, Tensor& out, int64_t first);

/// Products made in double with an unbounded exponent. Integers wrap.
void store_products(const Terms& terms, Tensor& out, int64_t first);

/// The greatest or least terms; without any, the other end of the type. These take booleans too.
/// @{
void store_maxima(const Terms& terms, Tensor& out, int64_t first);
void store_minima(const Terms& terms, Tensor& out, int64_t first);
/// @}

/// Calls `use` with the `simd::OrderFolds` that suit a type.
void with_order_folds(ElementType type, const auto& use) {
  const simd::FoldLoops& folds = simd::fold_loops();
  if (type == ElementType::i64) return use(folds.signed_integers);
  // An infinite identity saturates to the end of a narrow signed type, where that of i64 would
  // wrap.
  if (is_real(type) || is_signed(type)) return use(folds.reals);
  use(folds.unsigned_integers);
}

}  // namespace opref::reference
