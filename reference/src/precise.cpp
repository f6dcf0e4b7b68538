#include "src/precise.h"

#include <bit>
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

}  // namespace

Precise::Precise(double value) {
  mpfr_init2(value_, working_precision);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

Precise::Precise(const Precise& other) : Precise(0) { mpfr_set(value_, other.value_, MPFR_RNDN); }

double settle(ElementType type, int precision, FunctionRef<Precise()> compute) {
  for (; precision <= highest_precision; precision *= 2) {
    working_precision = precision;
    mpfr_clear_inexflag();
    const Precise result = compute();
    if (mpfr_inexflag_p() == 0 || mpfr_regular_p(result.get()) == 0) return rounded_to_odd(result);

    const auto shrink = [&](mpfr_ptr to, mpfr_srcptr from, mpfr_rnd_t mode) {
      return mpfr_mul_2si(to, from, unreliable_bits - precision, mode);
    };
    const Precise error = Precise::of(shrink, result);
    const double inner = round_to(type, rounded_to_odd(result - error));
    const double outer = round_to(type, rounded_to_odd(result + error));
    if (std::bit_cast<uint64_t>(inner) == std::bit_cast<uint64_t>(outer)) {
      return rounded_to_odd(result);
    }
  }
  throw std::logic_error("a formula reaches an exact tie through inexact steps");
}

}  // namespace opref::reference
