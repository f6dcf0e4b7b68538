#include "src/rounding.h"

#include <cmath>
#include <span>

#include "simd/loops.h"
#include "simd/products.h"
#include "src/blocks.h"
#include "src/precise.h"

namespace opref::reference {
namespace {

/// Products of two f32 values span 2^-298 to 2^256, and a sum has at most 2^40 of them.
constexpr int exact_sum_precision = 640;

void for_each_run(int64_t count, TermSource source, const auto& use) {
  for_each_block(0, count, [&](int64_t first, int64_t size) {
    Block<double> terms;
    source(first, size, terms.data());
    use(std::span(terms).first(size));
  });
}

}  // namespace

int64_t find_undecided(ElementType type, const double* values, const double* magnitudes,
                       double scale, int64_t count, int32_t* indices) {
  if (type == ElementType::f64) return 0;
  return simd::codec_of(type).find_undecided(values, magnitudes, scale, count, indices);
}

bool is_decided(ElementType type, double value, double error) {
  int32_t index = 0;
  return find_undecided(type, &value, &error, 1, 1, &index) == 0;
}

double settled_sum(int64_t count, TermSource source, ElementType type, double divisor) {
  simd::CompensatedSum<double> near;
  for_each_run(count, source, [&](std::span<const double> terms) {
    simd::product_loops().compensate(terms.data(), std::ssize(terms), near);
  });
  if (near.low != 0) near.lose(simd::CompensatedSum<double>::add_with_error(near.high, near.low));
  const double high = near.high;
  const double lost = near.lost;

  const double quotient = high / divisor;
  if (lost == 0 && std::fma(quotient, divisor, -high) == 0) return quotient;
  if (is_decided(type, quotient, 2 * lost / divisor + 4 * unit_roundoff * std::abs(quotient))) {
    return quotient;
  }
  return settle(type, exact_sum_precision, [&] {
    Precise sum = -0.0;
    for_each_run(count, source, [&](std::span<const double> terms) {
      for (const double term : terms) sum += term;
    });
    return sum / divisor;
  });
}

}  // namespace opref::reference
