#include "opref/reference/function.h"

#include "opref/reference/codec.h"
#include "simd/formulas/functions.h"
#include "src/elementwise.h"

namespace opref::reference {

void abs(const Tensor& x, Tensor& out) { apply<formula::Abs>(out, x); }

void sqrt(const Tensor& x, Tensor& out) { apply<formula::Sqrt>(out, x); }

void exp(const Tensor& x, Tensor& out) { apply<formula::Exp>(out, x); }

void log(const Tensor& x, Tensor& out) { apply<formula::Log>(out, x); }

void tanh(const Tensor& x, Tensor& out) { apply<formula::Tanh>(out, x); }

void erf(const Tensor& x, Tensor& out) { apply<formula::Erf>(out, x); }

void erfinv(const Tensor& x, Tensor& out) { apply<formula::ErfInv>(out, x); }

void power(const Tensor& base, const Tensor& exponent, Tensor& out) {
  // The powers that models take need no logarithm, and no retry on their many exact ties.
  if (is_real(exponent.type()) && exponent.size() == 1) {
    const auto only = element<double>(exponent, 0);
    if (only == -1) return apply<formula::Reciprocal>(out, base);
    if (only == 0.5) return apply<formula::HalfPower>(out, base);
    if (only == 2) return apply<formula::Square>(out, base);
    if (only == 3) return apply<formula::Cube>(out, base);
  }
  apply<formula::Power>(out, base, exponent);
}

}  // namespace opref::reference
