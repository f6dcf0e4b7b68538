#pragma once

#include <optional>

#include "opref/reference/movement.h"
#include "opref/types/interval.h"

namespace opref {

/// `start:stop:step` on one axis, with bounds on each number. A missing end is the end of the axis,
/// so the default takes all of it. The step must be able to differ from zero.
struct Cut {
  std::optional<Interval> start;
  std::optional<Interval> stop;
  Interval step = 1;

  /// The positions that it takes. Needs all its numbers known.
  reference::Progression positions(int64_t extent) const;

  /// The least interval that holds every number of positions that it can take.
  Dimension count(Dimension extent) const;
};

}  // namespace opref
