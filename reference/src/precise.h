#pragma once

#include <cstdint>
// After <cstdint>, so that MPFR declares its functions on fixed-width integers.
#include <mpfr.h>

#include "opref/reference/element_type.h"
#include "opref/reference/function_ref.h"

namespace opref::reference {

/// An MPFR number that formulas can use like a double. It exists only inside `settle`, which sets
/// its precision.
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

 private:
  mpfr_t value_;
};

/// Computes a result at rising precision, from `precision` bits on, until it is exact or its error
/// interval holds no rounding boundary of `type`. Returns a double that rounds as the result does.
/// `compute` may lose up to 16 bits to rounding errors.
double settle(ElementType type, int precision, FunctionRef<Precise()> compute);

}  // namespace opref::reference
