#pragma once

#include "src/judge/ball.h"

/// @file
/// What the rules of element-wise decisions share.

namespace opref::judge {

/// One operand of an element-wise op, in f64 and in the shape of the result.
struct Spread {
  Tensor center;
  Tensor radius;  ///< Zero for the elements that may be anything: those are tracked apart.
};

/// Input `index`, repeated as the op broadcasts it. An input that is left out is zero.
Spread spread_input(const Application& op, size_t index);

/// The outcomes of a monotonic decision whose first input may move by `reach` either way.
Outcomes outcomes_within(const Application& op, const Ball& result, const Tensor& reach,
                         const Tensor& step);

/// Lets the result land within `blur` of any of the outcomes, and frees what reads a free element.
void set_outcomes(const Application& op, const Outcomes& outcomes, const Tensor& blur,
                  Ball& result);

}  // namespace opref::judge
