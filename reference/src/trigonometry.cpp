#include "opref/reference/trigonometry.h"

#include "opref/reference/function.h"
#include "simd/formulas/trigonometry.h"
#include "src/nearest_integer.h"

namespace opref::reference {

void sin(const Tensor& x, Tensor& out) { apply_nearest<formula::Sin>(out, x); }

void cos(const Tensor& x, Tensor& out) { apply_nearest<formula::Cos>(out, x); }

void tan(const Tensor& x, Tensor& out) { apply_nearest<formula::Tan>(out, x); }

void asin(const Tensor& x, Tensor& out) { apply_nearest<formula::Asin>(out, x); }

void acos(const Tensor& x, Tensor& out) { apply_nearest<formula::Acos>(out, x); }

void atan(const Tensor& x, Tensor& out) { apply_nearest<formula::Atan>(out, x); }

void sinh(const Tensor& x, Tensor& out) { apply_nearest<formula::Sinh>(out, x); }

void cosh(const Tensor& x, Tensor& out) { apply_nearest<formula::Cosh>(out, x); }

void asinh(const Tensor& x, Tensor& out) { apply_nearest<formula::Asinh>(out, x); }

void acosh(const Tensor& x, Tensor& out) { apply_nearest<formula::Acosh>(out, x); }

void atanh(const Tensor& x, Tensor& out) {
  if (is_real(x.type())) return apply<formula::Atanh>(out, x);
  // Every integer but zero lies at or beyond a pole, where the result saturates.
  Tensor sides(x.type(), x.shape());
  tanh(x, sides);
  apply_nearest<formula::Atanh>(out, sides);
}

}  // namespace opref::reference
