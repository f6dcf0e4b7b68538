#pragma once

#include <cstdint>

#include "src/judge/ball.h"

/// @file
/// The edge cases at which a plugin may depart from the reference, as the pages give their levels.

namespace opref::judge {

/// Which edges are left open.
enum class Latitude : uint8_t {
  unspecified,  ///< A result that is allowed here passes.
  conventions,  ///< Those too; a result that is allowed only here differs.
};

/// Widens or frees the results at the open edges of the op's class, and at its own.
void open_outputs(const Application& op, Latitude latitude, Balls& out);

/// Frees the integer results that overflow their type.
void open_overflow(const Application& op, Ball& out);

/// @name Masks, which are 1 at such values
/// @{
Tensor nans_of(const Tensor& values);
Tensor outside_type(const Tensor& values, ElementType type);
/// @}

/// Plugins multiply by the reciprocal of a divisor, which must then be a normal f32.
bool is_extreme_divisor(double x);

/// Sets the integers outside `allowed` to `harmless`, and frees them.
void replace_outside(Ball& ball, FunctionRef<bool(int64_t)> allowed, int64_t harmless);

/// Does so for the indices that lie outside an axis of `data`.
void open_indices(const Ball& data, int64_t axis, bool may_be_negative, Ball& indices);

/// Likewise for tuples along the last axis of `indices`, which index the axes from `first` on.
void open_tuples(const Ball& data, int64_t first, bool may_be_negative, Ball& indices);

/// Frees the real results that the op makes NaN when `mark` replaces each value of its data.
void free_marked(const Application& op, Ball& out, double (*mark)(double x, size_t input));

/// @name Edges that several families have
/// @{

/// The second output indexes the first. It is open where equal values tie or NaN takes part.
void open_ties(const Application& op, Balls& out);

/// An integer function has no result outside its domain, or at a pole at zero.
void open_integer_domain(const Application& op, Balls& out);

/// An integer result whose exact value has a fraction may be rounded either way.
void open_integer_fractions(const Application& op, Balls& out);

/// At infinity the formula gives infinity times zero, and the page takes the limit.
void open_infinite_arguments(const Application& op, Balls& out);

/// An infinite weight may or may not be multiplied by the padding.
void open_infinite_taps(const Application& op, Balls& out);

/// @}

}  // namespace opref::judge
