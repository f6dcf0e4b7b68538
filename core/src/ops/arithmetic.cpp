#include "opref/ops/arithmetic.h"

#include <algorithm>
#include <functional>

#include "src/ops/define.h"

namespace opref::v1 {
namespace {

/// One quotient, by a divisor that is not 0. Only -2^63 / -1 overflows, and saturates.
int64_t quotient(int64_t a, int64_t b, bool floors) {
  if (a == Interval::unbounded_below && b == -1) return Interval::unbounded;
  const bool is_rounded_up = a % b != 0 && (a < 0) != (b < 0);
  return a / b - (floors && is_rounded_up ? 1 : 0);
}

/// The quotients by divisors of one sign. They are monotonic in each operand, so the corners bound
/// them; an end that has no bound gives one that has none.
Interval one_sided_quotients(Interval a, Interval b, bool floors) {
  const auto of_end = [&](int64_t end) {
    return hull(quotient(end, b.min, floors), quotient(end, b.max, floors));
  };
  Interval result = hull(of_end(a.min), of_end(a.max));
  const bool open_below = a.min == Interval::unbounded_below;
  const bool open_above = a.max == Interval::unbounded;
  if (b.min > 0 ? open_below : open_above) result.min = Interval::unbounded_below;
  if (b.min > 0 ? open_above : open_below) result.max = Interval::unbounded;
  return result;
}

/// A divisor of 0 has no result, so it adds nothing to the bounds.
Interval quotients(Interval a, Interval b, bool floors) {
  std::optional<Interval> result;
  for (const Interval side : {Interval{Interval::unbounded_below, -1}, {1, Interval::unbounded}}) {
    if (const std::optional<Interval> divisors = intersect(b, side)) {
      const Interval part = one_sided_quotients(a, *divisors, floors);
      result = hull(part, result.value_or(part));
    }
  }
  return result.value_or(Interval::any());
}

/// The remainders that go with those quotients.
Interval remainders(Interval a, Interval b, bool floors) {
  // A remainder lies from 0 to just short of b; if the quotient truncates, of b or -b, and of a.
  const auto short_of = [](Interval x) {
    return Interval{std::min<int64_t>((x + 1).min, 0), std::max<int64_t>((x - 1).max, 0)};
  };
  const Interval range =
      floors ? short_of(b) : intersect(short_of(hull(b, 0 - b)), hull(a, 0)).value_or(0);
  const Interval quotient = quotients(a, b, floors);
  return quotient.is_static() ? intersect(a - quotient * b, range).value_or(range) : range;
}

}  // namespace

Intervals Add::bounds(Operands in) const { return pairwise(in, std::plus{}); }
Intervals Subtract::bounds(Operands in) const { return pairwise(in, std::minus{}); }
Intervals Multiply::bounds(Operands in) const { return pairwise(in, std::multiplies{}); }

void Divide::evaluate(Inputs in, Outputs out) const {
  reference::divide(in[0], aligned(in[1], out[0]), pythondiv, out[0]);
}

Intervals Divide::bounds(Operands in) const {
  return pairwise(in, [&](Interval a, Interval b) { return quotients(a, b, pythondiv); });
}

Intervals Mod::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return remainders(a, b, /*floors=*/false); });
}

Intervals FloorMod::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return remainders(a, b, /*floors=*/true); });
}

void Negative::evaluate(Inputs in, Outputs out) { reference::negative(in[0], out[0]); }

Intervals Negative::bounds(Operands in) {
  Intervals bounds = in[0].intervals().value_or(Intervals{});
  for (Interval& x : bounds) x = x.min == Interval::unbounded_below ? Interval::any() : 0 - x;
  return bounds;
}

Intervals Maximum::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return maximum(a, b); });
}

Intervals Minimum::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return minimum(a, b); });
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Add);
OPREF_DEFINE_OP(v1::Subtract);
OPREF_DEFINE_OP(v1::Multiply);
OPREF_DEFINE_OP(v1::Divide);
OPREF_DEFINE_OP(v1::Mod);
OPREF_DEFINE_OP(v1::FloorMod);
OPREF_DEFINE_OP(v1::Negative);
OPREF_DEFINE_OP(v1::Maximum);
OPREF_DEFINE_OP(v1::Minimum);
OPREF_DEFINE_OP(v1::SquaredDifference);
