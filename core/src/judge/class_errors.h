#pragma once

#include "src/judge/ball.h"

/// @file
/// The error that one op of each accuracy class may make on exact inputs, before its result is
/// rounded. docs/rules/tolerances.md states these bounds.

namespace opref::judge {

/// What a quotient may miss by, that of a mean too.
inline constexpr double division_ulps = 2.5;

/// The deviation of the screen's noise, as a share of a typical error.
inline constexpr double typical_noise = 0.25;

/// The largest power of two that divides every finite element.
double grain(const Tensor& values);

/// For an exact op: the ULPs of its slack.
Tensor exact_error(const Application& op, const Ball& result);

/// The share of a function's argument by which a plugin's roundings may move it.
double argument_roundoff(const Application& op);

/// For a function whose argument stays exact: a few ULPs, and its floor times `floor_factor`.
Tensor evaluation_error(const Application& op, const Ball& result, double floor_factor = 1);

/// For a function: that, and the effect of rounding its argument.
Tensor function_error(const Application& op, const Ball& result, double floor_factor = 1);

/// For a sum or mean: the worst case over all orders of adding; none if every order is exact.
/// `magnitude` is the op on absolute values.
Tensor sum_error(const Application& op, const Ball& result, const Tensor& magnitude);

/// For a sum or mean: the size of the error that honest rounding typically makes on random data.
Tensor typical_sum_error(const Application& op, const Ball& result);

/// @name Sums that a plugin may compute in steps, and store in between
/// @{

/// The least precise type that their intermediate results may have.
ElementType step_type(const Application& op);

/// A bound on the intermediate results behind each output, and on what later multiplies them.
Tensor step_magnitudes(const Application& op);

/// @}

}  // namespace opref::judge
