// Euclidean norms. A plain sum of squares in double settles nearly all; the others are redone.

#include <gmp.h>

#include <cmath>
#include <span>

#include "opref/reference/codec.h"
#include "simd/compensated.h"
#include "simd/folds.h"
#include "src/precise.h"
#include "src/rounding.h"
#include "src/totals.h"  // IWYU pragma: associated

namespace opref::reference {
namespace {

__extension__ using Uint128 = unsigned __int128;

/// Squares of f32 values span 2^-298 to 2^256, and a sum has at most 2^40 of them.
constexpr int exact_sum_precision = 640;
/// Below this, a sum of squared integers is exact in double, and so is its truncated root.
constexpr double exact_integer_sum = 0x1p52;
/// Above this, the squares that underflowed cannot matter.
constexpr double least_safe_sum = 0x1p-900;

template <class Word>
void for_each_term(const Terms& terms, int64_t result, const auto& use) {
  for_each_block(0, terms.per_result(), [&](int64_t first, int64_t count) {
    Block<Word> values;
    terms.load(result, first, count, values.data());
    for (const Word value : std::span(values).first(count)) use(value);
  });
}

/// The truncated root, modulo 2^64.
uint64_t integer_norm(const Terms& terms, int64_t result) {
  const bool has_sign = is_signed(terms.data->type());
  Uint128 low = 0;
  uint64_t high = 0;
  for_each_term<uint64_t>(terms, result, [&](uint64_t x) {
    const Uint128 size = has_sign && static_cast<int64_t>(x) < 0 ? 0 - x : x;
    high += __builtin_add_overflow(low, size * size, &low) ? 1 : 0;
  });
  static_assert(GMP_NUMB_BITS == 64);
  const std::array<mp_limb_t, 3> sum{static_cast<uint64_t>(low), static_cast<uint64_t>(low >> 64),
                                     high};
  int64_t limbs = std::ssize(sum);
  while (limbs > 1 && sum[limbs - 1] == 0) --limbs;
  std::array<mp_limb_t, 2> root{};
  mpn_sqrtrem(root.data(), nullptr, sum.data(), limbs);
  return root[0];
}

/// For f64 terms whose squares leave double's range.
double scaled_norm(const Terms& terms, int64_t result) {
  double largest = 0;
  for_each_term<double>(terms, result, [&](double x) { largest = std::max(largest, std::abs(x)); });
  if (largest == 0 || std::isinf(largest)) return largest;
  const double scale = largest > 1 ? 0x1p-600 : 0x1p600;
  double sum = 0;
  for_each_term<double>(terms, result, [&](double x) { sum += (x * scale) * (x * scale); });
  return std::sqrt(sum) / scale;
}

double settled_norm(const Terms& terms, int64_t result, ElementType type) {
  simd::CompensatedSum<double> near;
  for_each_term<double>(terms, result, [&](double x) { near.add(x * x); });
  near.lose(simd::CompensatedSum<double>::add_with_error(near.high, near.low));
  const double root = std::sqrt(near.high);
  if (near.lost == 0 && std::fma(root, root, -near.high) == 0) return root;
  if (is_decided(type, root, root * (near.lost / near.high + 4 * unit_roundoff))) return root;
  return settle(type, exact_sum_precision, [&] {
    Precise sum = 0.0;
    for_each_term<double>(terms, result, [&](double x) { sum += x * x; });
    return sqrt(sum);
  });
}

}  // namespace

void store_norms(const Terms& terms, Tensor& out, int64_t first) {
  const ElementType type = out.type();
  Folded<double> sums;
  fold(simd::fold_loops().square_sum, terms, sums);
  Block<double> roots;
  for (int64_t i = 0; i < terms.results; ++i) roots[i] = std::sqrt(std::abs(sums.values[i]));

  if (!is_real(type)) {
    Block<uint64_t> whole;
    for (int64_t i = 0; i < terms.results; ++i) {
      const bool is_exact = sums.values[i] < exact_integer_sum;
      whole[i] = is_exact ? static_cast<uint64_t>(roots[i]) : integer_norm(terms, i);
    }
    return store(whole.data(), terms.results, out, first);
  }
  for (int64_t i = 0; type == ElementType::f64 && i < terms.results; ++i) {
    if (std::isinf(roots[i]) || sums.values[i] < least_safe_sum) roots[i] = scaled_norm(terms, i);
  }
  const double error = static_cast<double>(terms.per_result() + 4) * unit_roundoff;
  Block<int32_t> undecided;
  const int64_t found =
      find_undecided(type, roots.data(), roots.data(), error, terms.results, undecided.data());
  for (const int32_t i : std::span(undecided).first(found)) roots[i] = settled_norm(terms, i, type);
  store(roots.data(), terms.results, out, first);
}

}  // namespace opref::reference
