#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "opref/judge/profile.h"
#include "opref/reference/convert.h"
#include "opref/reference/function_ref.h"

/// @file
/// Tensors with an error radius for each element, and the arithmetic on doubles that bounds need.

namespace opref::judge {

/// A radius that has outgrown all use.
inline constexpr double unbounded = std::numeric_limits<double>::infinity();
/// The radius of an element that may be anything by the rules. As a NaN, it spreads by itself.
inline constexpr double anything = std::numeric_limits<double>::quiet_NaN();

/// Where a decision such as Floor can land: at offsets from the center that are multiples of
/// `step`, from `least` to `most`. Only the rest of the radius may be off those points. All are in
/// f64.
struct Outcomes {
  Tensor step;
  Tensor least;
  Tensor most;
};

/// The values that a correct plugin can hold in a tensor.
struct Ball {
  ElementType type = ElementType::dynamic;  ///< As the model declares it.
  Tensor center;                            ///< For a real type, the unrounded result in f64.
  Tensor radius;                            ///< In f64. None if every element is exact.

  /// Two ways to close gaps within the radius, which alone is what arithmetic sees.
  /// Evenly spaced values, however many: as tensors, they move with the elements.
  Outcomes outcomes;
  /// Any other values: gives the ball of those that are nearest to a plugin's tensor. Only a Result
  /// passes it on.
  std::function<Ball(const Tensor& actual)> choose;

  const Shape& shape() const { return center.shape(); }
  Tensor radius_or_zeros() const;
};

using Balls = std::vector<Ball>;
using BallSpan = std::span<const Ball>;

/// A ball that holds just this tensor.
Ball exactly(const Tensor& tensor);

/// The tensor of `function` on the elements of f64 tensors of one shape.
Tensor map(const auto& function, const Tensor& first, const auto&... others) {
  Tensor result(ElementType::f64, first.shape());
  auto* values = result.data<double>();
  for (int64_t i = 0; i < first.size(); ++i) {
    values[i] = function(first.data<double>()[i], others.template data<double>()[i]...);
  }
  return result;
}

inline std::span<const double> doubles(const Tensor& tensor) {
  return {tensor.data<double>(), static_cast<size_t>(tensor.size())};
}

inline Tensor widened(const Tensor& tensor) {
  return reference::converted(tensor, ElementType::f64);
}

/// Doubles rounded to a type, as doubles.
inline Tensor rounded(const Tensor& values, ElementType type) {
  return widened(reference::converted(values, type));
}

Tensor filled(const Shape& shape, double value);

/// The doubles of a tensor, repeated to a shape as NumPy broadcasts.
Tensor spread_to(const Shape& shape, const Tensor& tensor);

/// Of the finite values; 0 if there are none.
double root_mean_square(const Tensor& values);

/// Adds to the radii, except where the center is infinite or NaN: those have no error.
void widen_by(Ball& ball, const Tensor& error);

/// Lets the elements be anything where `mask` is not zero.
void free_where(Ball& ball, const Tensor& mask);

inline void free_all(Ball& ball) { free_where(ball, filled(ball.shape(), 1)); }

/// Half the distance from 1 to the next value of a float type.
inline double unit_roundoff(ElementType type) { return std::ldexp(1, -traits(type).precision); }

inline double least_normal(ElementType type) { return std::ldexp(1, traits(type).min_exponent); }

/// The distance between the values of a float type around `value`.
double ulp(ElementType type, double value);

/// The magnitude below which the profile lets values of a type become zero; 0 if it lets none.
double flushing_limit(const Profile& profile, ElementType type);

/// Whether every value of type `from` is one of the real type `to`.
bool holds_all_of(ElementType to, ElementType from);

/// The name of an op without its version.
inline std::string_view family(const Op& op) { return op.name().substr(0, op.name().find('-')); }

/// The op of that versioned name.
Op make_op(std::string_view name, Attributes attributes = {});

/// The extent of an axis, which may count from the end.
inline int64_t extent_of(const Tensor& data, int64_t axis) {
  return data.shape()[axis < 0 ? axis + std::ssize(data.shape()) : axis];
}

/// Whether input `index` holds the op's data, rather than axes, indices or a condition: it shares
/// the type variable of the first input or output, or the op computes on it and it may be a float.
bool is_data(const Op& op, size_t index);

/// The centers under their declared types, for the inference of an op without bodies.
std::vector<Operand> operands_of(BallSpan balls);

/// One op on balls. It can also be run on other doubles in the place of its data.
class Application {
 public:
  /// The operands and the profile must outlive it.
  Application(Op op, BallSpan in, const Profile& profile);

  const Op& op() const { return op_; }
  BallSpan in() const { return in_; }
  const Types& types() const { return types_; }
  const Profile& profile() const { return *profile_; }

  /// The type of the plugin's arithmetic for the op's result: the accumulator's for a sum or mean.
  ElementType compute_type() const;

  /// Its unit roundoff. In f64 the judge's own arithmetic errs as much, so that counts twice.
  double roundoff() const;

  /// The op on the centers, without radii. Real results are in f64.
  Balls centers() const;

  /// The outputs in f64, with `replace(ball, index)` for each data input.
  Tensors with_data(FunctionRef<Tensor(const Ball&, size_t)> replace) const;

  /// The first output in f64, with `function` of each data input's centers in its place.
  Tensor on_data(double (*function)(double)) const;

  /// The most terms of one output element, for a sum or mean.
  double terms() const;

 private:
  Op op_;
  BallSpan in_;
  const Profile* profile_;
  Tensors tensors_;
  Types types_;
};

}  // namespace opref::judge
