#include "opref/ops/ranges.h"

#include <algorithm>
#include <cmath>

#include "opref/reference/range.h"
#include "src/ops/define.h"

namespace opref {
namespace {

using reference::Scalar;

constexpr Scalar infinity = std::numeric_limits<Scalar>::infinity();

/// The least and greatest value that an input can have.
struct Limits {
  Scalar low = -infinity;
  Scalar high = infinity;
};

Limits limits_of(const Operand& x, std::string_view name, bool truncates) {
  require(x.shape().can_have_rank(0), "C1", "{} has shape {}, but must be a scalar", name,
          x.shape());
  if (x.value) {
    const Scalar value = reference::scalar_of(x.value);
    require(std::isfinite(value), "C2", "{} is {}", name, static_cast<double>(value));
    const Scalar used = truncates ? std::trunc(value) : value;
    return {used, used};
  }
  if (x.bounds.empty()) return {};
  const auto [low, high] = x.bounds[0];
  return {low == Interval::unbounded_below ? -infinity : low,
          high == Interval::unbounded ? infinity : high};
}

/// The lengths of ranges that go upward in steps that are not negative.
Dimension rising_length(Limits start, Limits stop, Limits step) {
  // Only an integer has bounds without a value, so a step that is not known is 1 or more.
  const Scalar shortest = step.low == step.high ? step.low : std::max<Scalar>(step.low, 1);
  const Scalar longest = std::min<Scalar>(step.high, std::numeric_limits<double>::max());
  return {reference::range_length(start.high, stop.low, longest),
          reference::range_length(start.low, stop.high, shortest)};
}

Limits negated(Limits x) { return {-x.high, -x.low}; }

PartialShape range_shape(Operands in, bool truncates) {
  const Limits start = limits_of(in[0], "start", truncates);
  const Limits stop = limits_of(in[1], "stop", truncates);
  const Limits step = limits_of(in[2], "step", truncates);
  require(step.low != 0 || step.high != 0, "C3", "the step is 0{}",
          truncates ? " as an integer" : "");
  if (!in[2].value && !is_integer(in[2].type.element)) return {Dimension()};

  Dimension length{Interval::unbounded, 0};
  if (step.high > 0) length = hull(length, rising_length(start, stop, step));
  if (step.low < 0) {
    length = hull(length, rising_length(negated(start), negated(stop), negated(step)));
  }
  return {length};
}

}  // namespace

void Counting::evaluate(Inputs in, Outputs out) {
  reference::range(reference::scalar_of(in[0]), reference::scalar_of(in[2]), out[0]);
}

Types v1::Range::infer(Operands in) { return {range_shape(in, false)}; }
Types v4::Range::infer(Operands in) const { return {range_shape(in, is_integer(output_type))}; }

}  // namespace opref

OPREF_DEFINE_OP(v1::Range);
OPREF_DEFINE_OP(v4::Range);
