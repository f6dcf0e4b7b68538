#pragma once

#include <mpfr.h>

#include <bit>
#include <compare>
#include <cstdint>

namespace opref::exhaustive {

/// An MPFR number that reads like a double. Its 256 bits still see the least f32 beside 1.
class Big {
 public:
  Big(double value) {
    mpfr_init2(value_, 256);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Big(const Big& other) : Big(0) { *this = other; }
  Big& operator=(const Big& other) {
    if (this != &other) mpfr_set(value_, other.value_, MPFR_RNDN);
    return *this;
  }
  ~Big() { mpfr_clear(value_); }

  /// Truncated, with the last bit set if that lost anything. Narrower floats round both alike.
  double to_odd() const {
    const double truncated = mpfr_get_d(value_, MPFR_RNDZ);
    if (mpfr_nan_p(value_) != 0 || mpfr_cmp_d(value_, truncated) == 0) return truncated;
    return std::bit_cast<double>(std::bit_cast<uint64_t>(truncated) | 1);
  }

  friend Big operator+(const Big& a, const Big& b) { return of(mpfr_add, a, b); }
  friend Big operator-(const Big& a, const Big& b) { return of(mpfr_sub, a, b); }
  friend Big operator*(const Big& a, const Big& b) { return of(mpfr_mul, a, b); }
  friend Big operator/(const Big& a, const Big& b) { return of(mpfr_div, a, b); }
  friend Big operator-(const Big& a) { return of(mpfr_neg, a); }
  friend bool operator==(const Big& a, const Big& b) {
    return mpfr_equal_p(a.value_, b.value_) != 0;
  }
  friend std::partial_ordering operator<=>(const Big& a, const Big& b) {
    if (mpfr_unordered_p(a.value_, b.value_) != 0) return std::partial_ordering::unordered;
    return mpfr_cmp(a.value_, b.value_) <=> 0;
  }

  /// The functions of the C library.
  /// @{
  friend Big pow(const Big& a, const Big& b) { return of(mpfr_pow, a, b); }
  friend Big copysign(const Big& a, const Big& b) { return of(mpfr_copysign, a, b); }
  friend Big fabs(const Big& x) { return copysign(x, 0); }
  friend Big floor(const Big& x) { return of(mpfr_rint_floor, x); }
  friend Big ceil(const Big& x) { return of(mpfr_rint_ceil, x); }
  friend Big round(const Big& x) { return of(mpfr_rint_round, x); }
  friend Big rint(const Big& x) { return of(mpfr_rint, x); }
  friend Big sqrt(const Big& x) { return of(mpfr_sqrt, x); }
  friend Big exp(const Big& x) { return of(mpfr_exp, x); }
  friend Big expm1(const Big& x) { return of(mpfr_expm1, x); }
  friend Big log(const Big& x) { return of(mpfr_log, x); }
  friend Big log1p(const Big& x) { return of(mpfr_log1p, x); }
  friend Big erf(const Big& x) { return of(mpfr_erf, x); }
  friend Big erfc(const Big& x) { return of(mpfr_erfc, x); }
  friend Big sin(const Big& x) { return of(mpfr_sin, x); }
  friend Big cos(const Big& x) { return of(mpfr_cos, x); }
  friend Big tan(const Big& x) { return of(mpfr_tan, x); }
  friend Big asin(const Big& x) { return of(mpfr_asin, x); }
  friend Big acos(const Big& x) { return of(mpfr_acos, x); }
  friend Big atan(const Big& x) { return of(mpfr_atan, x); }
  friend Big sinh(const Big& x) { return of(mpfr_sinh, x); }
  friend Big cosh(const Big& x) { return of(mpfr_cosh, x); }
  friend Big tanh(const Big& x) { return of(mpfr_tanh, x); }
  friend Big asinh(const Big& x) { return of(mpfr_asinh, x); }
  friend Big acosh(const Big& x) { return of(mpfr_acosh, x); }
  friend Big atanh(const Big& x) { return of(mpfr_atanh, x); }
  /// @}

 private:
  template <class... Arguments>
  static Big of(auto function, const Arguments&... arguments) {
    Big result = 0;
    function(result.value_, arguments.value_..., MPFR_RNDN);
    return result;
  }

  mpfr_t value_;
};

}  // namespace opref::exhaustive
