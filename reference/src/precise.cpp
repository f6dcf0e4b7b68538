#include "src/precise.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "opref/reference/codec.h"

namespace opref::reference {
namespace {

constexpr int unreliable_bits = 16;
constexpr int highest_precision = 1 << 16;

thread_local mpfr_prec_t working_precision = 64;

/// Truncates to double, and sets the last bit if that lost anything. No float narrower than f64
/// can then tell the two apart.
double rounded_to_odd(const Precise& number) {
  const double truncated = mpfr_get_d(number.get(), MPFR_RNDZ);
  if (mpfr_cmp_d(number.get(), truncated) == 0) return truncated;
  return std::bit_cast<double>(std::bit_cast<uint64_t>(truncated) | 1);
}

/// The number times 2^`bits`.
Precise shifted(const Precise& number, mpfr_prec_t bits) {
  const auto shift = [&](mpfr_ptr to, mpfr_srcptr from, mpfr_rnd_t mode) {
    return mpfr_mul_2si(to, from, bits, mode);
  };
  return Precise::of(shift, number);
}

/// MPFR's conversions saturate at 64 bits, and give 0 for NaN.
uint64_t nearest_integer(ElementType type, const Precise& number) {
  if (number < 0) {
    return std::max<int64_t>(mpfr_get_sj(number.get(), MPFR_RNDN), lowest_integer(type));
  }
  return std::min<uint64_t>(mpfr_get_uj(number.get(), MPFR_RNDN), highest_integer(type));
}

/// erfinv between 0 and 1, to nearly all bits of a double. Newton's steps rise to it from Polya's
/// lower bound.
double estimate_erfinv(double x) {
  constexpr double inverse_slope = 0.5 / std::numbers::inv_sqrtpi;
  double y = inverse_slope * std::sqrt(-std::log1p(-x * x));
  for (double step = y; std::abs(step) > 0x1p-30 * y; y += step) {
    step = (x < 0.5 ? x - std::erf(y) : std::erfc(y) - (1 - x)) * inverse_slope * std::exp(y * y);
  }
  return y;
}

/// Takes Newton's steps from `y` until one has mended no more than the lower half of the bits.
Precise refine_erfinv(const Precise& x, const Precise& y) {
  const Precise shortfall = x < 0.5 ? x - erf(y) : erfc(y) - (1 - x);
  const Precise step = shortfall * sqrt(pi_like(x)) / 2 * formula_exp(y * y);
  return abs(step) < shifted(y, -working_precision / 2) ? y + step : refine_erfinv(x, y + step);
}

}  // namespace

Precise::Precise(double value) {
  mpfr_init2(value_, working_precision);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

Precise::Precise(const Precise& other) : Precise(0) { mpfr_set(value_, other.value_, MPFR_RNDN); }

Precise erfinv(const Precise& x) {
  const Precise size = abs(x);
  if (!(0 < size && size < 1)) return atanh(x);  // It has the same zeros, poles and domain.
  return with_sign_of(refine_erfinv(size, estimate_erfinv(mpfr_get_d(size.get(), MPFR_RNDZ))), x);
}

double settle(ElementType type, int precision, FunctionRef<Precise()> compute) {
  for (; precision <= highest_precision; precision *= 2) {
    working_precision = precision;
    mpfr_clear_inexflag();
    const Precise result = compute();
    if (mpfr_inexflag_p() == 0 || mpfr_regular_p(result.get()) == 0) return rounded_to_odd(result);

    const Precise error = shifted(result, unreliable_bits - precision);
    const double inner = round_to(type, rounded_to_odd(result - error));
    const double outer = round_to(type, rounded_to_odd(result + error));
    if (std::bit_cast<uint64_t>(inner) == std::bit_cast<uint64_t>(outer)) {
      return rounded_to_odd(result);
    }
  }
  throw std::logic_error("a formula reaches an exact tie through inexact steps");
}

uint64_t settle_integer(ElementType type, FunctionRef<Precise()> compute) {
  for (int precision = 128; precision <= highest_precision; precision *= 2) {
    working_precision = precision;
    const Precise result = compute();
    const uint64_t nearest = nearest_integer(type, result);
    if (mpfr_regular_p(result.get()) == 0) return nearest;
    const Precise error = shifted(result, unreliable_bits - precision);
    if (nearest_integer(type, result - error) == nearest_integer(type, result + error)) {
      return nearest;
    }
  }
  throw std::logic_error("a formula lies halfway between two integers");
}

}  // namespace opref::reference
