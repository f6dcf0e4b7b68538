#pragma once

#include "opref/graph/model.h"
#include "opref/judge/profile.h"
#include "opref/judge/verdict.h"

namespace opref {

/// Where a run's inputs came from. Honest rounding errors add up on regular data, so only random
/// data lets a lone sum fail by its aggregate error.
enum class Data : uint8_t {
  given,   ///< From anywhere.
  random,  ///< Drawn at random.
};

/// Judges what a plugin computed for the inputs. Throws `Error` if the inputs do not suit the model
/// or the outputs are too few or too many; wrong types and shapes of outputs are a failure.
Verdict check(const Model& model, Inputs inputs, Inputs outputs, const Profile& profile,
              Data data = Data::given);

}  // namespace opref
