#pragma once

#include "src/judge/ball.h"

/// @file
/// What the radii of an op's inputs do to its results.

namespace opref::judge {

/// Gives the results the radii that follow from the inputs' radii alone. Returns false if the
/// inputs are too uncertain for even the results' shapes to be known.
bool carry_input_errors(const Application& op, Balls& out);

/// The same, as the op's accuracy class does it.
bool carry_by_class(const Application& op, Balls& out);

/// Gives a decision's first input the result's shape, and widens it by the op's `argument_error`.
void allow_argument_error(const Op& op, const Profile& profile, Balls& in);

inline bool is_free(double radius) { return std::isnan(radius); }

/// Whether some radius `holds`.
bool any_radius(const Ball& ball, bool (*holds)(double));

/// Whether some element is not exact.
bool is_in_doubt(const Ball& ball);

/// Whether some radius of a real ball exceeds the root mean square of its centers.
bool is_outgrown(const Ball& ball);

/// Whether some element's interval holds both zero and another value.
bool could_be_zero_or_not(const Ball& ball);

/// Whether the inputs that are no data, such as axes and indices, are exact.
bool has_exact_controls(const Application& op);

/// The radius, with zero for the elements that may be anything: those are tracked apart.
Tensor finite_radius(const Ball& ball);

/// 0 between two NaNs or equal infinities, and `unbounded` between such a value and another.
double distance(double a, double b);

/// The Add that broadcasts as `op` does.
Op adding_like(const Op& op);

/// `function` of each of two operands, added up where the op's broadcasting pairs them.
Tensor added_pairwise(const Application& op, FunctionRef<Tensor(const Ball&, size_t)> function);

/// Marks the outputs that read an element whose radius `holds`. The op must spread NaN.
Tensor reached_by(const Application& op, bool (*holds)(double));

/// How far the result moves at the corners of the inputs' intervals. That is the farthest it can
/// move if the op is monotonic in each input, and near enough for smooth functions.
Tensor corner_spread(const Application& op, const Tensor& center);

/// The same for an op that is linear in each input, such as a sum of products.
Tensor product_spread(const Application& op);

/// The first result, with the largest magnitude in each element's interval as the data.
Tensor on_largest_sizes(const Application& op);

/// Makes `spread` the first result's radius, and frees what reads a free element.
void set_spread(const Application& op, const Tensor& spread, Balls& out);

/// Moves the radii and outcomes of the data as the op moves the data.
void move_radii(const Application& op, Balls& out);

/// Opens the results that an input in doubt steers, such as an index. `doubt` broadcasts to them.
void carry_steering(const Tensor& doubt, Ball& out);

}  // namespace opref::judge
