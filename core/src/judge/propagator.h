#pragma once

#include "opref/judge/profile.h"
#include "src/judge/edges.h"
#include "src/judge/stepper.h"

namespace opref::judge {

/// What a propagation allows a plugin.
struct Allowance {
  Profile profile;
  Latitude latitude = Latitude::unspecified;
  /// Constants may be folded into neighbouring sums, which reorders the arithmetic.
  bool folds = false;
  /// A composite may store the result of each of its steps in 16 bits.
  bool stores_steps = false;
  /// The ops are the steps of a composite's error model.
  bool is_model = false;
};

/// Bounds the values that a correct plugin can give, op by op.
class Propagator : public Stepper {
 public:
  explicit Propagator(Allowance allowance) : allowance_(std::move(allowance)) {}

  Balls apply(const Op& op, Balls in) override;

  /// Whether a rounding could have changed a shape, an axis or a branch. No bound holds after that.
  bool lost_track() const { return lost_track_; }

  /// Whether an op made integers or booleans of reals whose radii had outgrown their values.
  bool decided_blindly() const { return decided_blindly_; }

  /// Widens an operand by the roundings that it may meet on its way to an op.
  void allow_storage(Ball& ball) const;

 private:
  double flushed_below(ElementType type) const;
  Ball convert(const Application& op) const;
  Balls expand(const Application& op);
  Balls bounded(const Application& op);
  double storage_roundoff(ElementType type) const;
  void allow_reordering(const Application& op, Ball& result) const;
  void allow_own_error(const Application& op, Ball& result) const;

  Allowance allowance_;
  bool lost_track_ = false;
  bool decided_blindly_ = false;
};

}  // namespace opref::judge
