#pragma once

#include <cstdint>

#include "opref/reference/reduction.h"
#include "opref/reference/tensor.h"

/// @file
/// Normalisations other than MVN, computed in double and rounded once.

namespace opref::reference {

/// (x - mean) / sqrt(variance + `epsilon`) * gamma + beta, with one value of each for each channel
/// of `x` `[N, C, ...]`.
void batch_norm(const Tensor& x, const Tensor& gamma, const Tensor& beta, const Tensor& mean,
                const Tensor& variance, double epsilon, Tensor& out);

/// The same with the mean and variance of each of `groups` runs of channels in each image.
void group_norm(const Tensor& x, const Tensor& gamma, const Tensor& beta, int64_t groups,
                double epsilon, Tensor& out);

/// x / sqrt(max(s + `added`, `least`)), where s is the sum of the squares of x's slice.
void normalize_l2(const Tensor& x, AxisSet axes, double added, double least, Tensor& out);

/// 1 for each element but zeros, which give +0, and NaN, which stays.
void divide_by_itself(const Tensor& x, Tensor& out);

/// x / (`bias` + `scale` * s)^`exponent`, where s is the sum of the squares that lie at most
/// `reach` from x along each of `axes`. The exponent is positive and finite.
void local_response_norm(const Tensor& x, AxisSet axes, int64_t reach, double bias, double scale,
                         double exponent, Tensor& out);

}  // namespace opref::reference
