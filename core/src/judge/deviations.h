#pragma once

#include "src/judge/ball.h"

/// @file
/// The values that a profile's declared deviations take out of the judgement.

namespace opref::judge {

/// Frees the operands that the type they are computed as cannot hold.
void open_deviating_inputs(const Op& op, const Profile& profile, Balls& in);

/// Frees such results too, and those that may saturate.
void open_deviating_outputs(const Application& op, Balls& out);

}  // namespace opref::judge
