#pragma once

#include <span>

#include "opref/reference/tensor.h"

/// @file
/// Mean-variance normalisation of each slice over some axes, computed in double and rounded once.

namespace opref::reference {

/// x - mean.
void subtract_mean(const Tensor& x, std::span<const size_t> axes, Tensor& out);

/// (x - mean) / (sqrt(variance + `inner_eps`) + `outer_eps`).
void standardize(const Tensor& x, std::span<const size_t> axes, double inner_eps, double outer_eps,
                 Tensor& out);

}  // namespace opref::reference
