#include "opref/reference/activation.h"

#include <cmath>

#include "opref/reference/codec.h"
#include "simd/formulas/activations.h"
#include "src/elementwise.h"

namespace opref::reference {

void relu(const Tensor& x, Tensor& out) { apply<formula::Relu>(out, x); }

void clamp(const Tensor& x, double low, double high, Tensor& out) {
  if (is_integer(x.type())) {
    low = std::ceil(low);
    high = std::floor(high);
  }
  // Rounding is monotonic, so f32 may round the bounds first and keep its native loop. Not so
  // f8e4m3, where a large bound would turn into NaN.
  const bool keeps_type = x.type() == ElementType::f32 || is_integer(x.type());
  const ElementType type = keeps_type ? x.type() : ElementType::f64;
  apply<formula::Clamp>(out, x, make_tensor(type, {}, {low}), make_tensor(type, {}, {high}));
}

void prelu(const Tensor& x, const Tensor& slope, Tensor& out) {
  apply<formula::Prelu>(out, x, slope);
}

void sigmoid(const Tensor& x, Tensor& out) { apply<formula::Sigmoid>(out, x); }

void swish(const Tensor& x, double beta, Tensor& out) {
  apply<formula::Swish>(out, x, make_tensor(ElementType::f64, {}, {beta}));
}

void gelu_erf(const Tensor& x, Tensor& out) { apply<formula::GeluErf>(out, x); }

void gelu_tanh(const Tensor& x, Tensor& out) { apply<formula::GeluTanh>(out, x); }

void hsigmoid(const Tensor& x, Tensor& out) { apply<formula::HSigmoid>(out, x); }

void hswish(const Tensor& x, Tensor& out) { apply<formula::HSwish>(out, x); }

}  // namespace opref::reference
