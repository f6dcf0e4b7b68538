// Ops that pad, repeat, reorder or mark positions.

#include <algorithm>

#include "opref/reference/codec.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

bool has_negative(const Tensor& list) {
  return std::ranges::any_of(to_indices(list), [](int64_t x) { return x < 0; });
}

size_t axis_of(const Op& op, std::string_view attribute, const Ball& ball) {
  const auto axis = op.get<int64_t>(attribute);
  return axis < 0 ? axis + std::ssize(ball.shape()) : axis;
}

/// f8e8m0 has no zero to pad with.
void open_missing_zeros(const Application& /*op*/, Balls& out) {
  if (out[0].type != ElementType::f8e8m0) return;
  free_where(out[0], map([](double y) { return y == 0; }, out[0].center));
}

void open_negative_pads(const Application& pad, Balls& out) {
  if (has_negative(pad.in()[1].center) || has_negative(pad.in()[2].center)) free_all(out[0]);
}

Reading tile(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  return {has_negative(in[1]) ? "a negative number of repeats counts as 0" : "", true};
}

void open_odd_axes(const Application& reverse, Balls& out) {
  if (reverse.in()[1].type == ElementType::boolean) return;
  Integers axes = to_indices(reverse.in()[1].center);
  std::ranges::sort(axes);
  const bool repeats = std::ranges::adjacent_find(axes) != axes.end();
  if (repeats || has_negative(reverse.in()[1].center)) free_all(out[0]);
}

void open_lengths(const Op& op, Balls& in) {
  const size_t axis = axis_of(op, "seq_axis", in[0]);
  if (axis >= in[0].shape().size()) return;  // Inference reports it.
  const auto extent = static_cast<double>(in[0].shape()[axis]);
  const auto is_open = [&](double x) { return x < 1 || x > extent || x != std::trunc(x); };
  const Tensor lengths = widened(in[1].center);
  in[1].center = reference::converted(map([&](double x) { return is_open(x) ? 0 : x; }, lengths),
                                      in[1].center.type());
  free_where(in[1], map(is_open, lengths));
}

bool carry_sequences(const Application& op, Balls& out) {
  move_radii(op, out);
  const Ball& lengths = op.in()[1];
  Shape batches(out[0].shape().size(), 1);
  batches[axis_of(op.op(), "batch_axis", out[0])] = lengths.center.size();
  carry_steering(lengths.radius_or_zeros().reshaped(batches), out[0]);
  return true;
}

void open_negative_indices(const Op& /*op*/, Balls& in) {
  if (is_signed(in[0].type)) replace_outside(in[0], [](int64_t index) { return index >= 0; }, 0);
}

bool carry_one_hot(const Application& op, Balls& out) {
  move_radii(op, out);
  Shape lines = out[0].shape();
  lines[axis_of(op.op(), "axis", out[0])] = 1;
  carry_steering(op.in()[0].radius_or_zeros().reshaped(lines), out[0]);
  return !is_in_doubt(op.in()[1]);
}

bool carry_eye(const Application& op, Balls& /*out*/) { return has_exact_controls(op); }

}  // namespace

RuleTable rearranging_rules() {
  return {
      {"ExtractImagePatches", {.open_conventions = open_missing_zeros}},
      {"Eye", {.carry = carry_eye}},
      {"OneHot", {.carry = carry_one_hot}},
      {"OneHot-1", {.open_inputs = open_negative_indices, .carry = carry_one_hot}},
      {"Pad", {.open_conventions = open_missing_zeros}},
      {"Pad-1", {.open_unspecified = open_negative_pads, .open_conventions = open_missing_zeros}},
      {"Reverse", {.open_conventions = open_odd_axes}},
      {"ReverseSequence", {.open_inputs = open_lengths, .carry = carry_sequences}},
      {"SpaceToBatch", {.open_conventions = open_missing_zeros}},
      {"Tile", {.reading = tile}},
  };
}

}  // namespace opref::judge
