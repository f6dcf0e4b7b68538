#pragma once

#include "src/judge/stepper.h"

namespace opref::judge {

/// A composite's textbook steps, on inputs of its compute type.
using ErrorModel = Balls (*)(Stepper& steps, const Op& op, BallSpan in);

/// Null if the op has none.
ErrorModel find_error_model(const Op& op);

}  // namespace opref::judge
