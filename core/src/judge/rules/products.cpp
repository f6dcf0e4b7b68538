// Transposed and binary convolutions, Einsum, GroupedMatMul and Inverse.

#include <algorithm>
#include <functional>

#include "opref/ops/convolutions.h"
#include "opref/ops/einsum.h"
#include "opref/reference/codec.h"
#include "src/judge/class_errors.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/inverse_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

Tensor reduced(std::string_view op, const Tensor& x, const Integers& axes) {
  return make_op(op, {{"keep_dims", true}}).evaluate(Tensors{x, integers(axes).center})[0];
}

/// A plugin may fill the gaps in the data with zeros, which makes NaN of a tap that is not finite.
void open_unused_taps(const Application& op, Balls& out) {
  const Ball& filters = op.in()[1];
  if (!is_real(filters.type) || filters.center.size() == 0) return;
  const Tensor special = map([](double x) { return !std::isfinite(x); }, filters.center);
  const Tensor used = op.with_data([&](const Ball& ball, size_t index) {
    return index == 0 ? filled(ball.shape(), 1) : special;
  })[0];
  const size_t rank = out[0].shape().size();
  const size_t inputs_axis = special.rank() - rank;
  const Shape grouped{special.extent(0, inputs_axis), special.shape()[inputs_axis],
                      special.shape()[inputs_axis + 1],
                      special.extent(inputs_axis + 2, special.rank())};
  Shape channels(rank, 1);
  channels[1] = out[0].shape()[1];
  const Tensor all = reduced("ReduceSum-1", special.reshaped(grouped), {1, 3}).reshaped(channels);
  free_where(out[0], map(std::less{}, used, spread_to(used.shape(), all)));
}

bool is_bit(double x) { return x == 0 || x == 1; }

void open_other_values(const Op& /*op*/, Balls& in) {
  free_where(in[0], map([](double x) { return !is_bit(x); }, widened(in[0].center)));
}

/// How many ones each window of a BinaryConvolution holds, on this data and padding.
Tensor ones_in_windows(const Application& op, const Tensor& data, double padding) {
  v1::BinaryConvolution counter = *op.op().as<v1::BinaryConvolution>();
  counter.pad_value = padding;
  const Tensor ones = filled(op.in()[1].shape(), 1);
  const auto taps = static_cast<double>(ones.extent(1, ones.rank()));
  const Tensors in{data, reference::converted(ones, ElementType::u1)};
  return map([&](double sum) { return (sum + taps) / 2; }, Op(counter).evaluate(in)[0]);
}

/// Each bit in doubt can move a sum by 2.
bool carry_bits(const Application& op, Balls& out) {
  const auto count = [&](bool (*holds)(double)) {
    return ones_in_windows(op, map(holds, op.in()[0].radius_or_zeros()), 0);
  };
  const double step = is_real(out[0].type) ? 2 : unbounded;  // Integers may wrap.
  out[0].radius = map([&](double bits) { return bits > 0 ? step * bits : 0; },
                      count([](double radius) { return radius > 0; }));
  free_where(out[0], count(is_free));
  return has_exact_controls(op);
}

Tensor padding_in_windows(const Application& op) {
  return ones_in_windows(op, filled(op.in()[0].shape(), 0), 1);
}

void open_other_padding(const Application& op, Balls& out) {
  if (!is_bit(op.op().get<double>("pad_value"))) free_where(out[0], padding_in_windows(op));
}

/// Padding with 0 may add nothing instead of counting as -1.
void open_zero_padding(const Application& op, Balls& out) {
  if (op.op().get<double>("pad_value") == 0) widen_by(out[0], padding_in_windows(op));
}

Summation contraction(const Application& op) {
  const int64_t steps = op.op().as<v7::Einsum>()->intermediates(operands_of(op.in()));
  return {.stored_steps = static_cast<double>(steps)};
}

/// An Einsum's intermediate results may overflow, or add up what would make NaN of an infinity.
void open_steps(const Application& op, Balls& out) {
  if (!is_real(out[0].type) || contraction(op).stored_steps == 0) return;
  const double largest = std::min(traits(out[0].type).largest, traits(step_type(op)).largest);
  const auto is_open = [&](double y, double size) {
    return std::isinf(size) ? std::isnan(y) : size > largest;
  };
  free_where(out[0], map(is_open, out[0].center, step_magnitudes(op)));
}

/// Offsets without a result become zeros, which leave every row without a group.
void open_offsets(const Op& /*op*/, Balls& in) {
  if (in.size() < 3 || in[0].shape().size() != 2) return;
  const Integers ends = to_indices(in[2].center);
  if (ends.empty()) return;
  if (!std::ranges::is_sorted(ends) || ends.front() < 0 || ends.back() > in[0].shape()[0]) {
    in[2].center = make_tensor(in[2].type, in[2].shape(), Integers(ends.size(), 0));
  }
}

void open_ungrouped_rows(const Application& op, Balls& out) {
  if (out[0].shape().size() != 2) return;
  const Integers ends = to_indices(op.in()[2].center);
  Tensor mask = filled(out[0].shape(), 1);
  std::fill_n(mask.data<double>(), ends.empty() ? 0 : ends.back() * mask.shape()[1], 0);
  free_where(out[0], mask);
}

bool carry_inverse(const Application& op, Balls& out) {
  if (out[0].center.size() == 0) return true;
  const Ball& data = op.in()[0];
  out[0].radius = inverse_spread(op, out[0], reduced("ReduceMax-1", finite_radius(data), {-2}));
  free_where(out[0],
             spread_to(data.shape(), reduced("ReduceMax-1", nans_of(data.radius), {-2, -1})));
  return true;
}

void open_singular(const Application& /*op*/, Balls& out) {
  free_where(out[0], nans_of(out[0].center));
}

}  // namespace

RuleTable products_rules() {
  return {
      {"BinaryConvolution",
       {.open_inputs = open_other_values,
        .carry = carry_bits,
        .open_unspecified = open_other_padding,
        .open_conventions = open_zero_padding}},
      {"ConvolutionBackpropData", {.open_conventions = open_unused_taps}},
      {"Einsum", {.summation = contraction, .open_conventions = open_steps}},
      {"GroupConvolutionBackpropData", {.open_conventions = open_unused_taps}},
      {"GroupedMatMul", {.open_inputs = open_offsets, .open_unspecified = open_ungrouped_rows}},
      {"Inverse",
       {.carry = carry_inverse,
        .own_error = inverse_error,
        .open_unspecified = open_singular,
        .noise = inverse_noise}},
  };
}

}  // namespace opref::judge
