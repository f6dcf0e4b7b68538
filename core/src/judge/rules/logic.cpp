// Logical and bitwise ops, and the tests of floats.

#include "src/judge/decisions.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// A complement is as far from another as its operand is.
bool carry_complement(const Application& op, Balls& out) {
  out[0].radius = op.in()[0].radius;
  return true;
}

/// A certain operand of the value `decisive` settles the result, whatever the other is.
template <int decisive>
bool carry_connective(const Application& op, Balls& out) {
  carry_by_class(op, out);
  const Tensor settling = added_pairwise(op, [](const Ball& ball, size_t /*index*/) {
    return map([](double x, double radius) { return x == decisive && radius == 0; },
               widened(ball.center), ball.radius_or_zeros());
  });
  out[0].radius = map([](double radius, double count) { return count > 0 ? 0 : radius; },
                      out[0].radius, settling);
  return true;
}

/// Only an error that has no bound can make a number infinite or NaN, or finite again.
bool carry_test(const Application& op, Balls& out) {
  const auto open = [](double radius) { return std::isinf(radius) ? 1 : 0 * radius; };
  out[0].radius = map(open, op.in()[0].radius);
  return true;
}

void open_shift_counts(const Op& /*op*/, Balls& in) {
  if (!is_integer(in[1].type)) return;  // Inference reports it.
  const int bits = traits(in[1].type).bits;
  replace_outside(in[1], [&](int64_t count) { return 0 <= count && count < bits; }, 0);
}

void open_signed_overflow(const Application& op, Balls& out) {
  if (!is_signed(out[0].type)) return;
  // It has not overflowed if shifting back restores the operand.
  const Tensor back = make_op("BitwiseRightShift-15", op.op().attributes())
                          .evaluate(Tensors{out[0].center, op.in()[1].center})[0];
  free_where(out[0], widened(make_op("NotEqual-1").evaluate(Tensors{back, op.in()[0].center})[0]));
}

void open_sign_extension(const Application& op, Balls& out) {
  free_where(out[0], map([](double a, double count) { return a < 0 && count > 0; },
                         spread_input(op, 0).center, spread_input(op, 1).center));
}

}  // namespace

RuleTable logic_rules() {
  return {
      {"BitwiseLeftShift",
       {.open_inputs = open_shift_counts, .open_unspecified = open_signed_overflow}},
      {"BitwiseNot", {.carry = carry_complement}},
      {"BitwiseRightShift",
       {.open_inputs = open_shift_counts, .open_conventions = open_sign_extension}},
      {"IsFinite", {.carry = carry_test}},
      {"IsInf", {.carry = carry_test}},
      {"IsNaN", {.carry = carry_test}},
      {"LogicalAnd", {.carry = carry_connective<0>}},
      {"LogicalNot", {.carry = carry_complement}},
      {"LogicalOr", {.carry = carry_connective<1>}},
  };
}

}  // namespace opref::judge
