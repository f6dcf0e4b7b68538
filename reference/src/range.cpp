#include "opref/reference/range.h"

#include <bit>
#include <cmath>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/precise.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

/// Doubles span 2^-1074 to 2^1024.
constexpr int exact_difference_precision = 2112;

/// An MPFR number of a fixed precision.
class Number {
 public:
  explicit Number(Scalar value, int precision = 64) {
    mpfr_init2(value_, precision);
    mpfr_set_ld(value_, value, MPFR_RNDN);
  }
  ~Number() { mpfr_clear(value_); }
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;

  mpfr_ptr get() { return value_; }

 private:
  mpfr_t value_;
};

/// start + index * step, as a double that rounds to `type` as the exact result does.
double settled_element(Scalar start, Scalar step, int64_t index, ElementType type) {
  const bool is_final = type == ElementType::f64;
  Number sum(0, std::numeric_limits<double>::digits);
  const int lost = mpfr_fma(sum.get(), Number(index).get(), Number(step).get(), Number(start).get(),
                            is_final ? MPFR_RNDN : MPFR_RNDZ);
  const double value = mpfr_get_d(sum.get(), MPFR_RNDN);
  return is_final || lost == 0 ? value : std::bit_cast<double>(std::bit_cast<uint64_t>(value) | 1);
}

/// Whether every product and sum of the range is exact in double.
bool is_exact_in_double(Scalar start, Scalar step, int64_t count) {
  const Scalar reach = std::abs(start) + count * std::abs(step);
  const Scalar unit = std::ldexp(Scalar{1}, std::ilogb(reach) - 52);
  return reach <= std::numeric_limits<double>::max() && std::fmod(start, unit) == 0 &&
         std::fmod(step, unit) == 0;
}

/// The whole part, modulo 2^64.
uint64_t wrapped(Scalar value) {
  const auto magnitude = static_cast<uint64_t>(std::fmod(std::abs(value), 0x1p64L));
  return value < 0 ? -magnitude : magnitude;
}

/// Stores what `compute(first, count, values)` gives for each block of `out`.
template <Wide T>
void fill(Tensor& out, double cost, const auto& compute) {
  parallel_for(out.size(), cost, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      Block<T> values;
      compute(first, static_cast<int32_t>(count), values.data());
      store(values.data(), count, out, first);
    });
  });
}

/// For a range whose arithmetic on `T` loses nothing.
template <Wide T>
void fill_exactly(T start, T step, Tensor& out) {
  fill<T>(out, 0.3, [=](int64_t first, int32_t count, T* __restrict values) {
    const auto offset = static_cast<T>(first);
    for (int32_t i = 0; i < count; ++i) values[i] = start + (offset + static_cast<T>(i)) * step;
  });
}

/// For f64, where a fused multiply-add is the correctly rounded result.
void fill_fused(double start, double step, Tensor& out) {
  fill<double>(out, 2, [=](int64_t first, int32_t count, double* values) {
    for (int32_t i = 0; i < count; ++i) {
      values[i] = std::fma(static_cast<double>(first + i), step, start);
    }
  });
}

void fill_by_rounding_test(double start, double step, Tensor& out) {
  fill<double>(out, 1, [=, &out](int64_t first, int32_t count, double* __restrict values) {
    Block<double> magnitudes;
    for (int32_t i = 0; i < count; ++i) {
      const double distance = (static_cast<double>(first) + i) * step;
      values[i] = start + distance;
      magnitudes[i] = std::abs(start) / 2 + std::abs(distance) / 2;  // The sum could overflow.
    }
    Block<int32_t> undecided;
    const int64_t found = find_undecided(out.type(), values, magnitudes.data(), 8 * unit_roundoff,
                                         count, undecided.data());
    for (const int32_t i : std::span(undecided).first(found)) {
      values[i] = settled_element(start, step, first + i, out.type());
    }
  });
}

}  // namespace

Scalar scalar_of(const Tensor& x) {
  if (is_real(x.type())) return element<double>(x, 0);
  if (is_signed(x.type())) return element<int64_t>(x, 0);
  return element<uint64_t>(x, 0);
}

int64_t range_length(Scalar start, Scalar stop, Scalar step) {
  Number span(stop, exact_difference_precision);
  mpfr_sub(span.get(), span.get(), Number(start).get(), MPFR_RNDN);
  const auto is_whole = [](Scalar x) { return x == std::trunc(x); };
  if (!is_whole(start) || !is_whole(stop) || !is_whole(step)) {
    Number quotient(0, std::numeric_limits<double>::digits);
    mpfr_div(quotient.get(), Number(mpfr_get_d(span.get(), MPFR_RNDN)).get(), Number(step).get(),
             MPFR_RNDN);
    return std::max<int64_t>(mpfr_get_sj(quotient.get(), MPFR_RNDU), 0);
  }
  // Rounding up passes no integer that 64 bits hold, so the ceiling stays.
  Number steps(0);
  mpfr_div(steps.get(), span.get(), Number(step).get(), MPFR_RNDU);
  return std::max<int64_t>(mpfr_get_sj(steps.get(), MPFR_RNDU), 0);
}

void range(Scalar start, Scalar step, Tensor& out) {
  if (out.size() == 0) return;
  if (is_integer(out.type())) return fill_exactly(wrapped(start), wrapped(step), out);
  const auto near_start = static_cast<double>(start);
  const auto near_step = static_cast<double>(step);
  if (is_exact_in_double(start, step, out.size())) return fill_exactly(near_start, near_step, out);
  if (near_start == start && near_step == step) {
    const auto method = out.type() == ElementType::f64 ? fill_fused : fill_by_rounding_test;
    return method(near_start, near_step, out);
  }
  // Only integers beyond 2^53 come here.
  fill<double>(out, 300, [&](int64_t first, int32_t count, double* values) {
    for (int32_t i = 0; i < count; ++i) {
      values[i] = settled_element(start, step, first + i, out.type());
    }
  });
}

}  // namespace opref::reference
