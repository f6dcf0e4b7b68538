#pragma once

#include "src/judge/ball.h"

/// @file
/// Steps of error models that are no ops.

namespace opref::judge {

/// The same elements under another shape of the same size.
inline Ball reshaped(const Ball& x, const Shape& shape) {
  return {x.type, x.center.reshaped(shape), x.radius ? x.radius.reshaped(shape) : Tensor()};
}

/// Allows for that many roundings of a plugin's arithmetic which the steps do not show.
inline Ball jittered(Ball x, double roundings) {
  const double u = unit_roundoff(x.type == ElementType::f64 ? x.type : ElementType::f32);
  widen_by(x, map([&](double value) { return roundings * u * std::abs(value); }, x.center));
  return x;
}

}  // namespace opref::judge
