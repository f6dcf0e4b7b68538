#include "opref/types/interval.h"

#include <algorithm>

namespace opref {
namespace {

constexpr int64_t top = Interval::unbounded;
constexpr int64_t bottom = Interval::unbounded_below;

bool is_unbounded(int64_t end) { return end == top || end == bottom; }

/// Adds two lower or two upper ends; `outer` is that side's "no bound".
int64_t add_ends(int64_t a, int64_t b, int64_t outer) {
  if (a == outer || b == outer) return outer;
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) return a > 0 ? top : bottom;
  return sum;
}

int64_t multiply_ends(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  int64_t product = 0;
  if (is_unbounded(a) || is_unbounded(b) || __builtin_mul_overflow(a, b, &product)) {
    return (a > 0) == (b > 0) ? top : bottom;
  }
  return product;
}

int64_t floor_quotient(int64_t a, int64_t divisor) {
  return a / divisor - (a % divisor < 0 ? 1 : 0);
}
int64_t ceil_quotient(int64_t a, int64_t divisor) {
  return a / divisor + (a % divisor > 0 ? 1 : 0);
}

Interval divide(Interval a, int64_t divisor, int64_t (*quotient)(int64_t, int64_t)) {
  return {a.min == bottom ? bottom : quotient(a.min, divisor),
          a.max == top ? top : quotient(a.max, divisor)};
}

}  // namespace

std::optional<Interval> intersect(Interval a, Interval b) {
  const Interval both{std::max(a.min, b.min), std::min(a.max, b.max)};
  return both.min <= both.max ? std::optional(both) : std::nullopt;
}

Interval hull(Interval a, Interval b) { return {std::min(a.min, b.min), std::max(a.max, b.max)}; }

Interval operator+(Interval a, Interval b) {
  return {add_ends(a.min, b.min, bottom), add_ends(a.max, b.max, top)};
}

Interval operator-(Interval a, Interval b) { return a + b * -1; }

Interval operator*(Interval a, Interval b) {
  const auto [least, most] =
      std::minmax({multiply_ends(a.min, b.min), multiply_ends(a.min, b.max),
                   multiply_ends(a.max, b.min), multiply_ends(a.max, b.max)});
  return {least, most};
}

Interval minimum(Interval a, Interval b) {
  return {std::min(a.min, b.min), std::min(a.max, b.max)};
}
Interval maximum(Interval a, Interval b) {
  return {std::max(a.min, b.min), std::max(a.max, b.max)};
}

Interval floor_div(Interval a, int64_t divisor) { return divide(a, divisor, floor_quotient); }
Interval ceil_div(Interval a, int64_t divisor) { return divide(a, divisor, ceil_quotient); }

std::optional<Dimension> exact_div(Dimension a, Dimension divisor) {
  if (divisor.max < 1) return std::nullopt;
  const int64_t least = ceil_quotient(a.min, divisor.max);
  const int64_t most = floor_div(a, std::max<int64_t>(divisor.min, 1)).max;
  return least <= most ? std::optional(Dimension{least, most}) : std::nullopt;
}

std::string to_string(Dimension dimension) {
  if (dimension.is_static()) return std::to_string(dimension.min);
  const bool open_below = dimension.min == 0 || dimension.min == bottom;
  const bool open_above = dimension.max == top;
  if (open_below && open_above) return "?";
  return (open_below ? "" : std::to_string(dimension.min)) + ".." +
         (open_above ? "" : std::to_string(dimension.max));
}

}  // namespace opref
