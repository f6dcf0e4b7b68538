#include "opref/ops/logic.h"

#include "src/ops/define.h"

namespace opref::v1 {
namespace {

/// The bounds of a boolean.
Interval truth(bool always, bool possibly) { return {always ? 1 : 0, possibly ? 1 : 0}; }

Interval is_equal(Interval a, Interval b) {
  return truth(a.is_static() && a == b, intersect(a, b).has_value());
}
Interval is_less(Interval a, Interval b) { return truth(a.max < b.min, a.min < b.max); }

}  // namespace

Intervals Equal::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return is_equal(a, b); });
}

Intervals NotEqual::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return 1 - is_equal(a, b); });
}

Intervals Less::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return is_less(a, b); });
}

Intervals LessEqual::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return 1 - is_less(b, a); });
}

Intervals Greater::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return is_less(b, a); });
}

Intervals GreaterEqual::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return 1 - is_less(a, b); });
}

Types Select::infer(Operands in) const {
  return {result_shape(result_shape(in[1].shape(), in[2].shape()), in[0].shape())};
}

void Select::evaluate(Inputs in, Outputs out) const {
  reference::select(aligned(in[0], out[0]), in[1], aligned(in[2], out[0]), out[0]);
}

Intervals Select::bounds(Operands in) const {
  const Shape shape = infer(in)[0].shape.to_shape();
  const Intervals conditions = spread_bounds(in[0], shape);
  const Intervals yes = spread_bounds(in[1], shape);
  const Intervals no = spread_bounds(in[2], shape);
  // An operand without bounds may hold any value.
  const auto at = [](const Intervals& bounds, int64_t i) {
    return bounds.empty() ? Interval::any() : bounds[i];
  };
  Intervals bounds;
  for (int64_t i = 0; i < element_count(shape); ++i) {
    const Interval condition = at(conditions, i);
    const Interval chosen = at(condition == 0 ? no : yes, i);
    bounds.push_back(condition.contains(0) ? hull(chosen, at(no, i)) : chosen);
  }
  return bounds;
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Equal);
OPREF_DEFINE_OP(v1::NotEqual);
OPREF_DEFINE_OP(v1::Less);
OPREF_DEFINE_OP(v1::LessEqual);
OPREF_DEFINE_OP(v1::Greater);
OPREF_DEFINE_OP(v1::GreaterEqual);
OPREF_DEFINE_OP(v1::Select);
OPREF_DEFINE_OP(v13::BitwiseAnd);
