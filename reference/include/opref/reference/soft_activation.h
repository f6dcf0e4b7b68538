#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Smooth relatives of ReLU, and cheap stand-ins for the sigmoid and tanh. `out` has the shape of
/// `x`.

namespace opref::reference {

/// x where it is positive, and otherwise alpha * (e^x - 1).
void elu(const Tensor& x, double alpha, Tensor& out);

/// lambda * elu(x, alpha), for an `alpha` and a `lambda` that the type of `x` holds.
void selu(const Tensor& x, double alpha, double lambda, Tensor& out);

/// min(max(alpha * x + beta, 0), 1), for an `alpha` and a `beta` that the type of `x` holds.
void hard_sigmoid(const Tensor& x, double alpha, double beta, Tensor& out);

/// ln(1 + e^x).
void softplus(const Tensor& x, Tensor& out);

/// x * tanh(softplus(x)).
void mish(const Tensor& x, Tensor& out);

/// x / (1 + |x|).
void softsign(const Tensor& x, Tensor& out);

}  // namespace opref::reference
