#include "src/rounding.h"

#include <cmath>

#include "simd/loops.h"
#include "src/blocks.h"
#include "src/precise.h"

namespace opref::reference {
namespace {

/// Products of two f32 values span 2^-298 to 2^256, and a sum has at most 2^40 of them.
constexpr int exact_sum_precision = 640;

/// Adds `term` to `sum`, and returns exactly what the addition lost (Knuth's TwoSum).
double add_with_error(double& sum, double term) {
  const double before = sum;
  sum += term;
  const double added = sum - before;
  return (before - (sum - added)) + (term - added);
}

void for_each_term(int64_t count, TermSource source, const auto& use) {
  for_each_block(0, count, [&](int64_t first, int64_t size) {
    Block<double> terms;
    source(first, size, terms.data());
    for (int64_t i = 0; i < size; ++i) use(terms[i]);
  });
}

}  // namespace

int64_t find_undecided(ElementType type, const double* values, const double* magnitudes,
                       double scale, int64_t count, int32_t* indices) {
  if (type == ElementType::f64) return 0;
  const simd::Codec& codec = simd::loops().codecs[static_cast<size_t>(type)];
  return codec.find_undecided(values, magnitudes, scale, count, indices);
}

bool is_decided(ElementType type, double value, double error) {
  int32_t index = 0;
  return find_undecided(type, &value, &error, 1, 1, &index) == 0;
}

double settled_sum(int64_t count, TermSource source, ElementType type, double divisor) {
  // The exact sum is within `lost` of `high + low`.
  double high = -0.0;
  double low = 0;
  double lost = 0;
  for_each_term(count, source, [&](double term) {
    lost += std::abs(add_with_error(low, add_with_error(high, term)));
  });
  if (low != 0) lost += std::abs(add_with_error(high, low));

  const double quotient = high / divisor;
  if (lost == 0 && std::fma(quotient, divisor, -high) == 0) return quotient;
  if (is_decided(type, quotient, 2 * lost / divisor + 4 * unit_roundoff * std::abs(quotient))) {
    return quotient;
  }
  return settle(type, exact_sum_precision, [&] {
    Precise sum = -0.0;
    for_each_term(count, source, [&](double term) { sum += term; });
    return sum / divisor;
  });
}

}  // namespace opref::reference
