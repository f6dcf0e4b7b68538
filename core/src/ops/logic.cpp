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

Intervals LogicalAnd::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return minimum(a, b); });
}

Intervals LogicalOr::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return maximum(a, b); });
}

Intervals LogicalXor::bounds(Operands in) const {
  return pairwise(in, [](Interval a, Interval b) { return 1 - is_equal(a, b); });
}

void LogicalNot::evaluate(Inputs in, Outputs out) { reference::bitwise_not(in[0], out[0]); }

Intervals LogicalNot::bounds(Operands in) {
  Intervals bounds = in[0].intervals().value_or(Intervals{});
  for (Interval& x : bounds) x = 1 - x;
  return bounds;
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

namespace opref {

void v10::IsFinite::evaluate(Inputs in, Outputs out) { reference::is_finite(in[0], out[0]); }

void v10::IsInf::evaluate(Inputs in, Outputs out) const {
  reference::is_infinite(in[0], detect_negative, detect_positive, out[0]);
}

void v10::IsNaN::evaluate(Inputs in, Outputs out) { reference::is_nan(in[0], out[0]); }

void v13::BitwiseNot::evaluate(Inputs in, Outputs out) { reference::bitwise_not(in[0], out[0]); }

}  // namespace opref

OPREF_DEFINE_OP(v1::Equal);
OPREF_DEFINE_OP(v1::NotEqual);
OPREF_DEFINE_OP(v1::Less);
OPREF_DEFINE_OP(v1::LessEqual);
OPREF_DEFINE_OP(v1::Greater);
OPREF_DEFINE_OP(v1::GreaterEqual);
OPREF_DEFINE_OP(v1::LogicalAnd);
OPREF_DEFINE_OP(v1::LogicalOr);
OPREF_DEFINE_OP(v1::LogicalXor);
OPREF_DEFINE_OP(v1::Xor);
OPREF_DEFINE_OP(v1::LogicalNot);
OPREF_DEFINE_OP(v1::Select);
OPREF_DEFINE_OP(v10::IsFinite);
OPREF_DEFINE_OP(v10::IsInf);
OPREF_DEFINE_OP(v10::IsNaN);
OPREF_DEFINE_OP(v13::BitwiseAnd);
OPREF_DEFINE_OP(v13::BitwiseOr);
OPREF_DEFINE_OP(v13::BitwiseXor);
OPREF_DEFINE_OP(v13::BitwiseNot);
OPREF_DEFINE_OP(v15::BitwiseLeftShift);
OPREF_DEFINE_OP(v15::BitwiseRightShift);
