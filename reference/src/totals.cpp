#include "src/totals.h"

#include <cmath>
#include <span>

#include "opref/reference/codec.h"
#include "simd/folds.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

__extension__ using Int128 = __int128;

/// A bounded sum takes half the time of a checked one, but cannot prove itself exact. Shorter sums
/// are ties too often for that to pay, and the bound of longer ones is too loose.
constexpr int64_t least_bounded_terms = 48;
constexpr int64_t most_bounded_terms = 8192;
/// Redoing one sum alone costs about as much as this many checked ones.
constexpr int64_t retry_cost = 32;

const simd::FoldLoops& folds() { return simd::fold_loops(); }

template <class Word>
void store_values(const simd::Fold<Word>& rule, const Terms& terms, Tensor& out, int64_t first) {
  Folded<Word> folded;
  fold(rule, terms, folded);
  store(folded.values.data(), terms.results, out, first);
}

/// Whether the terms of a sum count with their signs.
enum class Signs : uint8_t { kept, dropped };

void store_real_means(const Terms& terms, Signs signs, const double* divisors, Tensor& out,
                      int64_t first) {
  const bool is_absolute = signs == Signs::dropped;
  const auto& bounded = is_absolute ? folds().bounded_absolute_sum : folds().bounded_sum;
  const auto& checked = is_absolute ? folds().checked_absolute_sum : folds().checked_sum;
  const ElementType type = out.type();
  const int64_t count = terms.per_result();
  Folded<double> sums;
  Block<int32_t> undecided;
  // Gives the number of means left in doubt, if each sum errs by at most `scale` times its note.
  const auto attempt = [&](const simd::Fold<double>& rule, double scale) {
    fold(rule, terms, sums);
    if (count == 0) std::fill_n(sums.values.data(), terms.results, 0);
    for (int64_t i = 0; scale != 1 && i < terms.results; ++i) sums.notes[i] *= scale;
    folds().divide_sums(divisors, {sums.values.data(), sums.notes.data(), terms.results});
    return find_undecided(type, sums.values.data(), sums.notes.data(), 1, terms.results,
                          undecided.data());
  };
  int64_t found = terms.results;
  if (type == ElementType::f64) {
    found = attempt(is_absolute ? bounded : folds().sum, 1);
  } else if (least_bounded_terms <= count && count <= most_bounded_terms) {
    found = attempt(bounded, static_cast<double>(count) * unit_roundoff);
  }
  if (found * retry_cost > terms.results) found = attempt(checked, 1);

  for (const int32_t i : std::span(undecided).first(found)) {
    const auto source = [&](int64_t term, int64_t size, double* values) {
      terms.load(i, term, size, values);
      for (int64_t k = 0; is_absolute && k < size; ++k) values[k] = std::abs(values[k]);
    };
    sums.values[i] = settled_sum(count, source, type, divisors[i]);
  }
  store(sums.values.data(), terms.results, out, first);
}

void store_real_sums(const Terms& terms, Signs signs, Tensor& out, int64_t first) {
  Block<double> ones;
  std::fill_n(ones.data(), terms.results, 1);
  store_real_means(terms, signs, ones.data(), out, first);
}

void store_integer_means(const Terms& terms, const double* divisors, Tensor& out, int64_t first) {
  Folded<uint64_t> sums;
  fold(is_signed(out.type()) ? folds().signed_sum : folds().unsigned_sum, terms, sums);
  for (int64_t i = 0; i < terms.results; ++i) {
    const Int128 sum = (Int128{static_cast<int64_t>(sums.notes[i])} << 64) + sums.values[i];
    const auto divisor = static_cast<int64_t>(divisors[i]);
    sums.values[i] = divisor == 0 ? 0 : static_cast<uint64_t>(sum / divisor);
  }
  store(sums.values.data(), terms.results, out, first);
}

}  // namespace

void store_sums(const Terms& terms, Tensor& out, int64_t first) {
  if (!is_real(out.type())) return store_values(folds().unsigned_sum, terms, out, first);
  store_real_sums(terms, Signs::kept, out, first);
}

void store_absolute_sums(const Terms& terms, Tensor& out, int64_t first) {
  if (is_real(out.type())) return store_real_sums(terms, Signs::dropped, out, first);
  store_values(is_signed(out.type()) ? folds().signed_absolute_sum : folds().unsigned_sum, terms,
               out, first);
}

void store_means(const Terms& terms, const double* divisors, Tensor& out, int64_t first) {
  if (!is_real(out.type())) return store_integer_means(terms, divisors, out, first);
  store_real_means(terms, Signs::kept, divisors, out, first);
}

void store_products(const Terms& terms, Tensor& out, int64_t first) {
  if (!is_real(out.type())) return store_values(folds().wrapping_product, terms, out, first);
  constexpr double beyond_double = 2000;
  Folded<double> products;
  fold(folds().product, terms, products);
  for (int64_t i = 0; i < terms.results; ++i) {
    const double exponent = std::clamp(products.notes[i], -beyond_double, beyond_double);
    products.values[i] = std::ldexp(products.values[i], static_cast<int>(exponent));
  }
  store(products.values.data(), terms.results, out, first);
}

void store_maxima(const Terms& terms, Tensor& out, int64_t first) {
  with_order_folds(out.type(),
                   [&](const auto& order) { store_values(order.greatest, terms, out, first); });
}

void store_minima(const Terms& terms, Tensor& out, int64_t first) {
  with_order_folds(out.type(),
                   [&](const auto& order) { store_values(order.least, terms, out, first); });
}

}  // namespace opref::reference
