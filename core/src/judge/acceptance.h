#pragma once

#include <cstdint>
#include <vector>

#include "opref/judge/profile.h"
#include "src/judge/ball.h"

namespace opref::judge {

/// Says which of a plugin's output elements a ball allows.
class Acceptance {
 public:
  /// `actual` has the ball's type and shape.
  Acceptance(const Ball& ball, const Tensor& actual, const Profile& profile);

  /// Whether the element lies between the roundings of the ball's ends, in the output type or in
  /// the profile's storage type. An integer without a radius must match in all its bits.
  bool accepts(int64_t index) const;

  /// Whether the element is the center, rounded to the output type.
  bool is_nearest(int64_t index) const;

  /// The error beyond what rounding the result explains.
  double excess(int64_t index) const;

  /// A float's error, in the coarser of the output type and the profile's storage type.
  double ulps(int64_t index) const;

  /// The radius, less a decision's jump to the next outcome: that hides no fault of another size.
  double blind_radius(int64_t index) const;

  double center(int64_t index) const { return doubles(center_)[index]; }
  double radius(int64_t index) const { return ball_.radius ? doubles(ball_.radius)[index] : 0; }
  double actual(int64_t index) const { return doubles(wide_)[index]; }

 private:
  struct Range {
    Tensor low;
    Tensor high;
  };

  double widest_ulp(int64_t index) const;
  double jump(int64_t index) const;
  bool is_on_outcome(int64_t index) const;

  Ball ball_;
  Tensor actual_;
  Tensor center_;  ///< These are in f64; for strings they are zeros.
  Tensor wide_;
  Tensor nearest_;
  std::vector<ElementType> roundings_;
  std::vector<Range> ranges_;
};

/// Whether two tensors of one type have the same value at an index. All NaNs are the same; the two
/// zeros are not.
bool same_element(const Tensor& a, const Tensor& b, int64_t index);

}  // namespace opref::judge
