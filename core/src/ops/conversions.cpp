#include "opref/ops/conversions.h"

#include "opref/reference/convert.h"
#include "src/ops/define.h"

namespace opref::v1 {

void Convert::evaluate(Inputs in, Outputs out) const {
  out.share(0, reference::converted(in[0], destination_type));
}

Intervals Convert::bounds(Operands in) const {
  const ElementType source = in[0].type.element;
  if (!is_integer(source) && source != ElementType::boolean) return {};
  Intervals bounds = in[0].intervals().value_or(Intervals{});
  if (destination_type != ElementType::boolean) return bounds;
  for (Interval& bound : bounds) bound = {bound.contains(0) ? 0 : 1, bound == 0 ? 0 : 1};
  return bounds;
}

void ConvertLike::evaluate(Inputs in, Outputs out) {
  out.share(0, reference::converted(in[0], in[1].type()));
}

Intervals ConvertLike::bounds(Operands in) {
  const ElementType type = in[1].type.element;
  if (!in[0].value) return Convert{.destination_type = type}.bounds(in);
  return Operand(reference::converted(in[0].value, type)).intervals().value_or(Intervals{});
}

}  // namespace opref::v1

namespace opref::v14 {
namespace {

struct Promotion {
  ElementType type;
  bool is_safe = true;
};

int bits(ElementType type) { return traits(type).bits; }

Promotion of_mixed_signs(ElementType with_sign, ElementType without, ElementType u64_target) {
  if (without == ElementType::u64) return {u64_target, false};
  if (bits(with_sign) >= 2 * bits(without)) return {with_sign};
  return {find_element_type(fmt::format("i{}", 2 * bits(without))).value_or(u64_target), false};
}

/// For two floats or two integer types that differ.
Promotion of_one_kind(ElementType a, ElementType b, ElementType u64_target) {
  if (is_signed(a) && !is_signed(b)) return of_mixed_signs(a, b, u64_target);
  if (is_signed(b) && !is_signed(a)) return of_mixed_signs(b, a, u64_target);
  if (bits(a) != bits(b)) return {bits(a) > bits(b) ? a : b};
  return {bits(a) == 8 ? ElementType::f16 : ElementType::f32, false};
}

Promotion of_scalar(ElementType scalar, ElementType other) {
  if (is_signed(scalar) == is_signed(other)) return {other, bits(other) >= bits(scalar)};
  return {other, is_signed(other) && 2 * bits(other) >= bits(scalar)};
}

Promotion promotion(const ConvertPromoteTypes& op, const TensorType& first,
                    const TensorType& second) {
  const ElementType a = first.element;
  const ElementType b = second.element;
  if (a == ElementType::dynamic || b == ElementType::dynamic) return {ElementType::dynamic};
  if (a == b || b == ElementType::boolean) return {a};
  if (a == ElementType::boolean) return {b};
  if (is_float(a) && !is_float(b)) return {a, bits(a) >= 2 * bits(b)};
  if (is_float(b) && !is_float(a)) return {b, bits(b) >= 2 * bits(a)};
  if (op.pytorch_scalar_promotion) {
    if (!first.shape.has_rank() || !second.shape.has_rank()) return {ElementType::dynamic};
    if (first.shape.rank() == 0 && second.shape.rank() > 0) return of_scalar(a, b);
    if (second.shape.rank() == 0 && first.shape.rank() > 0) return of_scalar(b, a);
  }
  return of_one_kind(a, b, op.u64_integer_promotion_target);
}

}  // namespace

Types ConvertPromoteTypes::infer(Operands in) const {
  const Promotion common = promotion(*this, in[0].type, in[1].type);
  require(common.is_safe || promote_unsafe, "C1", "promoting {} and {} to {} is not safe",
          in[0].type.element, in[1].type.element, common.type);
  const ElementType target = u64_integer_promotion_target;
  require(target != ElementType::string && target != ElementType::dynamic, "C2",
          "u64_integer_promotion_target is {}", target);
  return {{common.type, in[0].shape()}, {common.type, in[1].shape()}};
}

void ConvertPromoteTypes::evaluate(Inputs in, Outputs out) {
  reference::convert(in[0], out[0]);
  reference::convert(in[1], out[1]);
}

}  // namespace opref::v14

OPREF_DEFINE_OP(v1::Convert);
OPREF_DEFINE_OP(v1::ConvertLike);
OPREF_DEFINE_OP(v14::ConvertPromoteTypes);
