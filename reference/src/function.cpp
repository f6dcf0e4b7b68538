#include "opref/reference/function.h"

#include "opref/reference/codec.h"
#include "src/elementwise.h"

namespace opref::reference {

void abs(const Tensor& x, Tensor& out) { apply<formula::Abs>(out, x); }

void sqrt(const Tensor& x, Tensor& out) { apply<formula::Sqrt>(out, x); }

void exp(const Tensor& x, Tensor& out) { apply<formula::Exp>(out, x); }

void log(const Tensor& x, Tensor& out) { apply<formula::Log>(out, x); }

void tanh(const Tensor& x, Tensor& out) { apply<formula::Tanh>(out, x); }

void erf(const Tensor& x, Tensor& out) { apply<formula::Erf>(out, x); }

void power(const Tensor& base, const Tensor& exponent, Tensor& out) {
  // These are the powers that models take, and on short significands they are often exact ties.
  if (is_real(exponent.type()) && exponent.size() == 1) {
    const auto only = element<double>(exponent, 0);
    if (only == 2) return apply<formula::Square>(out, base);
    if (only == 3) return apply<formula::Cube>(out, base);
  }
  apply<formula::Power>(out, base, exponent);
}

}  // namespace opref::reference
