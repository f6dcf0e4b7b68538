// Composites on one contiguous slice of doubles.

#include "simd/lane_math.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

constexpr double infinity = __builtin_inf();

/// The largest value that is not NaN, or -inf.
double largest(const double* values, int64_t total) {
  Quick best = -infinity;
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    const Quick value = Quick::load(values + first, count, -infinity);
    best = select(value > best, value, best);
  });
  return hn::GetLane(hn::MaxOfLanes(Quick::tag, best.raw));
}

[[gnu::flatten]] void softmax(double* values, int64_t total) {
  const Quick shift = largest(values, total);
  Quick sum = 0;
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    const Quick weight = exp(Quick::load(values + first, count, -infinity) - shift);
    weight.store(values + first, count);
    sum = sum + weight;
  });
  const Quick divisor = sum.sum();
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    (Quick::load(values + first, count) / divisor).store(values + first, count);
  });
}

constexpr SliceLoops slices{softmax};

}  // namespace

const SliceLoops* slice_loops() { return &slices; }

}  // namespace opref::simd::OPREF_LEVEL
