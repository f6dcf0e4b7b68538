#pragma once

#include <cstdint>
// After <cstdint>, so that MPFR declares its functions on fixed-width integers.
#include <mpfr.h>

#include "opref/reference/element_type.h"
#include "opref/reference/function_ref.h"

namespace opref::reference {

/// An MPFR number that formulas can use like a double. It exists only inside `settle` and
/// `settle_integer`, which set its precision.
class Precise {
 public:
  Precise(double value);
  Precise(const Precise& other);
  Precise& operator=(const Precise&) = delete;
  ~Precise() { mpfr_clear(value_); }

  mpfr_srcptr get() const { return value_; }

  /// The result of an MPFR function, rounded to nearest.
  template <class Function, class... Arguments>
  static Precise of(Function function, const Arguments&... arguments) {
    Precise result = 0;
    function(result.value_, arguments.value_..., MPFR_RNDN);
    return result;
  }

  void operator+=(double term) { mpfr_add_d(value_, value_, term, MPFR_RNDN); }

  friend Precise operator+(const Precise& a, const Precise& b) { return of(mpfr_add, a, b); }
  friend Precise operator-(const Precise& a, const Precise& b) { return of(mpfr_sub, a, b); }
  friend Precise operator*(const Precise& a, const Precise& b) { return of(mpfr_mul, a, b); }
  friend Precise operator/(const Precise& a, const Precise& b) { return of(mpfr_div, a, b); }
  friend Precise operator-(const Precise& a) { return of(mpfr_neg, a); }
  friend bool operator==(const Precise& a, const Precise& b) {
    return mpfr_equal_p(a.value_, b.value_) != 0;
  }
  friend bool operator<(const Precise& a, const Precise& b) {
    return mpfr_less_p(a.value_, b.value_) != 0;
  }
  friend bool operator>(const Precise& a, const Precise& b) { return b < a; }

  /// What lanes.h and the lane_*.h beside it offer to formulas.
  /// @{
  friend Precise select(bool condition, const Precise& yes, const Precise& no) {
    return condition ? yes : no;
  }
  friend Precise with_sign_of(const Precise& magnitude, const Precise& sign) {
    return of(mpfr_copysign, magnitude, sign);
  }
  friend Precise gate_argument(const Precise& t) { return t; }
  friend Precise pi_like(const Precise& /*x*/) { return of(mpfr_const_pi); }
  friend Precise abs(const Precise& x) { return with_sign_of(x, 0); }
  friend Precise sqrt(const Precise& x) { return of(mpfr_sqrt, x); }
  friend Precise formula_exp(const Precise& x) { return of(mpfr_exp, x); }
  friend Precise log(const Precise& x) { return of(mpfr_log, x); }
  friend Precise expm1(const Precise& x) { return of(mpfr_expm1, x); }
  friend Precise log1p(const Precise& x) { return of(mpfr_log1p, x); }
  friend Precise sin(const Precise& x) { return of(mpfr_sin, x); }
  friend Precise cos(const Precise& x) { return of(mpfr_cos, x); }
  friend Precise tan(const Precise& x) { return of(mpfr_tan, x); }
  friend Precise asin(const Precise& x) { return of(mpfr_asin, x); }
  friend Precise acos(const Precise& x) { return of(mpfr_acos, x); }
  friend Precise atan(const Precise& x) { return of(mpfr_atan, x); }
  friend Precise sinh(const Precise& x) { return of(mpfr_sinh, x); }
  friend Precise cosh(const Precise& x) { return of(mpfr_cosh, x); }
  friend Precise asinh(const Precise& x) { return of(mpfr_asinh, x); }
  friend Precise acosh(const Precise& x) { return of(mpfr_acosh, x); }
  friend Precise atanh(const Precise& x) { return of(mpfr_atanh, x); }
  friend Precise tanh(const Precise& x) { return of(mpfr_tanh, x); }
  friend Precise erf(const Precise& x) { return of(mpfr_erf, x); }
  friend Precise erfc(const Precise& x) { return of(mpfr_erfc, x); }
  friend Precise erfinv(const Precise& x);
  friend Precise tie_free_product(const Precise& a, const Precise& b) { return a * b; }
  friend Precise scaled_expm1(const Precise& a, const Precise& b, const Precise& x) {
    return a * (b * expm1(x));
  }
  friend Precise power(const Precise& base, const Precise& exponent) {
    return of(mpfr_pow, base, exponent);
  }
  /// @}

 private:
  mpfr_t value_;
};

/// Computes a result at rising precision, from `precision` bits on, until it is exact or its error
/// interval holds no rounding boundary of `type`. Returns a double that rounds as the result does.
/// `compute` may lose up to 16 bits to rounding errors.
double settle(ElementType type, int precision, FunctionRef<Precise()> compute);

/// The same for the value of an integer type that is nearest to the result, modulo 2^64. NaN gives
/// 0. The result must not lie halfway between two integers.
uint64_t settle_integer(ElementType type, FunctionRef<Precise()> compute);

}  // namespace opref::reference
