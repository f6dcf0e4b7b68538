#pragma once

#include "src/judge/ball.h"

namespace opref::judge {

/// Gives the results the radii that follow from the inputs' radii alone. Returns false if the
/// inputs are too uncertain for even the results' shapes to be known.
bool carry_input_errors(const Application& op, Balls& out);

}  // namespace opref::judge
