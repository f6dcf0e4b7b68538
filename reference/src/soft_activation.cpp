#include "opref/reference/soft_activation.h"

#include "opref/reference/codec.h"
#include "simd/formulas/soft_activations.h"
#include "src/elementwise.h"

namespace opref::reference {
namespace {

Tensor scalar(double value) { return make_tensor(ElementType::f64, {}, {value}); }

}  // namespace

void elu(const Tensor& x, double alpha, Tensor& out) { apply<formula::Elu>(out, x, scalar(alpha)); }

void selu(const Tensor& x, double alpha, double lambda, Tensor& out) {
  apply<formula::Selu>(out, x, scalar(alpha), scalar(lambda));
}

void hard_sigmoid(const Tensor& x, double alpha, double beta, Tensor& out) {
  apply<formula::HardSigmoid>(out, x, scalar(alpha), scalar(beta));
}

void softplus(const Tensor& x, Tensor& out) { apply<formula::SoftPlus>(out, x); }

void mish(const Tensor& x, Tensor& out) { apply<formula::Mish>(out, x); }

void softsign(const Tensor& x, Tensor& out) { apply<formula::SoftSign>(out, x); }

}  // namespace opref::reference
