#pragma once

#include "src/judge/ball.h"

/// @file
/// The errors of an Inverse. Elimination gives the exact inverse of a slightly changed matrix, so
/// its own error and the doubt in its input move the result in the same way.

namespace opref::judge {

/// How far the inverses can move if each element of a column changes by that column's `changes`.
Tensor inverse_spread(const Application& op, const Ball& result, const Tensor& changes);

/// The error that LU factorisation with partial pivoting may make.
Tensor inverse_error(const Application& op, const Ball& result);

/// The screen's noise, from the error that it typically makes.
Tensor inverse_noise(const Application& op, const Ball& result);

}  // namespace opref::judge
