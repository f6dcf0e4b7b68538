#pragma once

#include "opref/reference/tensor.h"

/// @file
/// Element-wise activations. `out` has the shape of `x`.

namespace opref::reference {

/// max(x, 0).
void relu(const Tensor& x, Tensor& out);

/// min(max(x, low), high). For integers, `low` is rounded up and `high` down first.
void clamp(const Tensor& x, double low, double high, Tensor& out);

/// x, or slope * x where x is negative. `slope` broadcasts to the shape of `x` as in NumPy.
void prelu(const Tensor& x, const Tensor& slope, Tensor& out);

/// 1 / (1 + e^-x).
void sigmoid(const Tensor& x, Tensor& out);

/// x * sigmoid(beta * x), for a `beta` that the type of `x` holds.
void swish(const Tensor& x, double beta, Tensor& out);

/// x times the normal distribution function of x.
void gelu_erf(const Tensor& x, Tensor& out);

/// The same, with the distribution function approximated by tanh.
void gelu_tanh(const Tensor& x, Tensor& out);

/// min(max(x + 3, 0), 6) / 6.
void hsigmoid(const Tensor& x, Tensor& out);

/// x * hsigmoid(x).
void hswish(const Tensor& x, Tensor& out);

}  // namespace opref::reference
