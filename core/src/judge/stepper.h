#pragma once

#include "opref/graph/model.h"
#include "opref/ops/conditions.h"
#include "src/judge/ball.h"

namespace opref::judge {

/// Applies ops to balls, with the errors that a plugin may make: as bounds, or as simulated noise.
class Stepper {
 public:
  virtual ~Stepper() = default;

  virtual Balls apply(const Op& op, Balls in) = 0;

  /// Applies each node in turn, and gives the model's outputs.
  Balls run(const Model& model, BallSpan inputs) { return run(model, inputs, model.outputs()); }

  /// Likewise, up to other values.
  Balls run(const Model& model, BallSpan inputs, std::span<const ValueId> wanted);

 protected:
  /// Runs the body that the center of the condition picks.
  Balls run_branch(const v8::If& op, BallSpan in);

 private:
  /// Applies the ops that `op` stands for.
  Balls apply_lowered(const Op& op, BallSpan in);
};

}  // namespace opref::judge
