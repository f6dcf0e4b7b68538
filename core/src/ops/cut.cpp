#include "src/ops/cut.h"

#include <algorithm>
#include <vector>

namespace opref {
namespace {

reference::Progression progression(int64_t start, int64_t stop, int64_t step, int64_t extent) {
  if (extent == 0) return {0, step, 0};
  const auto place = [&](int64_t index, int64_t least, int64_t most) {
    return std::clamp(index < 0 ? index + extent : index, least, most);
  };
  if (step > 0) {
    const int64_t first = place(start, 0, extent);
    const int64_t span = place(stop, 0, extent) - first;
    return {first, step, span > 0 ? 1 + (span - 1) / step : 0};
  }
  const int64_t first = place(start, 0, extent - 1);
  const int64_t span = first - place(stop, -1, extent - 1);
  return {first, step, span > 0 ? 1 - (span - 1) / step : 0};
}

/// The ends of `range`, and those of `turns` that lie between them.
std::vector<int64_t> corners(Interval range, std::initializer_list<int64_t> turns) {
  std::vector<int64_t> points{range.min};
  if (!range.is_static()) points.push_back(range.max);
  for (const int64_t turn : turns) {
    if (range.min < turn && turn < range.max) points.push_back(turn);
  }
  return points;
}

/// An index beyond the end that `step` walks toward.
int64_t far_end(int64_t step) { return step > 0 ? Interval::unbounded : Interval::unbounded_below; }

/// An index at or beyond the other end.
int64_t near_end(int64_t step) { return step > 0 ? 0 : Interval::unbounded; }

/// Within 1 of the extent at which clamping `index` begins.
int64_t reach(int64_t index) {
  return std::clamp<int64_t>(index < 0 ? -(index + 1) : index, 0, Interval::unbounded - 2);
}

}  // namespace

reference::Progression Cut::positions(int64_t extent) const {
  return progression(start.value_or(near_end(step.min)).min, stop.value_or(far_end(step.min)).min,
                     step.min, extent);
}

// The count is monotonic in each number while that keeps its sign, and in the extent between the
// points where clamping begins. So it has its extremes at these corners.
Dimension Cut::count(Dimension extent) const {
  Dimension result{Interval::unbounded, 0};
  for (const int64_t by : corners(step, {-1, 1})) {
    if (by == 0) continue;
    for (const int64_t from : corners(start.value_or(near_end(by)), {-1, 0})) {
      for (const int64_t to : corners(stop.value_or(far_end(by)), {-1, 0})) {
        const int64_t a = reach(from);
        const int64_t b = reach(to);
        for (const int64_t size : corners(extent, {1, a, a + 1, a + 2, b, b + 1, b + 2})) {
          result = hull(result, progression(from, to, by, size).count);
        }
      }
    }
  }
  // Such a count stems from "no bound", which is no number to subtract from.
  if (extent.max == Interval::unbounded && result.max > max_elements) result.max = extent.max;
  return result;
}

}  // namespace opref
