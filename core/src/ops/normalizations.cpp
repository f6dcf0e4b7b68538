#include "opref/ops/normalizations.h"

#include <array>
#include <cmath>

#include "opref/reference/normalization.h"
#include "src/ops/axes.h"
#include "src/ops/axis_set.h"
#include "src/ops/define.h"

namespace opref {
namespace {

void require_not_negative(std::string_view name, double value) {
  require(value >= 0, "C1", "{} is {}, but must be 0 or more", name, value);
}

/// The channels that data has, given that each further input holds a value for each.
Dimension channel_count(Operands in) {
  const PartialShape data = in[0].shape().or_rank(2);
  require(data.rank() >= 2 && data[1].max > 0, "C2", "data has shape {}, and so no channel", data);
  Dimension channels = maximum(data[1], 1);
  for (const Operand& list : in.subspan(1)) {
    channels = require(intersect(channels, list_length(list, "an input", "C3")), "C3",
                       "an input has {} values for {} channels", list.shape().size(), channels);
  }
  return channels;
}

PartialShape with_channels(PartialShape shape, Dimension channels) {
  if (shape.has_rank()) shape[1] = channels;
  return shape;
}

template <class T>
std::array<T, 5> data_first(std::span<const T> in) {
  return {in[2], in[0], in[1], in[3], in[4]};
}

}  // namespace

Types v1::BatchNormInference::infer(Operands in) const {
  return v5::BatchNormInference{epsilon}.infer(data_first(in));
}

void v1::BatchNormInference::evaluate(Inputs in, Outputs out) const {
  v5::BatchNormInference{epsilon}.evaluate(data_first(in), out);
}

Types v5::BatchNormInference::infer(Operands in) const {
  require_not_negative("epsilon", epsilon);
  return {with_channels(in[0].shape(), channel_count(in))};
}

void v5::BatchNormInference::evaluate(Inputs in, Outputs out) const {
  reference::batch_norm(in[0], in[1], in[2], in[3], in[4], epsilon, out[0]);
}

Types v12::GroupNormalization::infer(Operands in) const {
  require_not_negative("epsilon", epsilon);
  const Dimension channels = channel_count(in);
  require(num_groups > 0, "C4", "num_groups is {}, but must be positive", num_groups);
  const Dimension each = require(exact_div(channels, num_groups), "C4",
                                 "{} channels do not make {} equal groups", channels, num_groups);
  return {with_channels(in[0].shape(), each * num_groups)};
}

void v12::GroupNormalization::evaluate(Inputs in, Outputs out) const {
  reference::group_norm(in[0], in[1], in[2], num_groups, epsilon, out[0]);
}

Types v1::GRN::infer(Operands in) const {
  require_not_negative("bias", bias);
  const size_t rank = in[0].shape().or_rank(2).rank();
  require(2 <= rank && rank <= 4, "C2", "data has shape {}, but must have 2 to 4 axes",
          in[0].shape());
  return {in[0].type};
}

void v1::GRN::evaluate(Inputs in, Outputs out) const {
  reference::normalize_l2(in[0], AxisSet().set(1), bias, 0, out[0]);
}

Types v1::NormalizeL2::infer(Operands in) const {
  require_not_negative("eps", eps);
  checked_axis_set(in[1], in[0].shape(), "C2");
  return {in[0].type};
}

void v1::NormalizeL2::evaluate(Inputs in, Outputs out) const {
  if (in[1].size() == 0) return reference::divide_by_itself(in[0], out[0]);
  const bool adds = eps_mode == L2EpsMode::add;
  reference::normalize_l2(in[0], axis_set(in[1], in[0].rank()), adds ? eps : 0, adds ? 0 : eps,
                          out[0]);
}

Types v1::LRN::infer(Operands in) const {
  require(size > 0, "C1", "size is {}, but must be positive", size);
  require(beta > 0 && std::isfinite(beta), "C2", "beta is {}, but must be positive and finite",
          beta);
  const PartialShape& data = in[0].shape();
  const Dimension count = list_length(in[1], "axes", "C3");
  require(!data.has_rank() || count.min <= std::ssize(data.dimensions()), "C3",
          "there are {} axes, but data has shape {}", count, data);
  checked_axis_set(in[1], data, "C4");
  return {in[0].type};
}

void v1::LRN::evaluate(Inputs in, Outputs out) const {
  const AxisSet axes = axis_set(in[1], in[0].rank());
  const double volume = std::pow(static_cast<double>(size), static_cast<double>(axes.count()));
  reference::local_response_norm(in[0], axes, (size - 1) / 2, bias, alpha / volume, beta, out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::BatchNormInference);
OPREF_DEFINE_OP(v5::BatchNormInference);
OPREF_DEFINE_OP(v12::GroupNormalization);
OPREF_DEFINE_OP(v1::GRN);
OPREF_DEFINE_OP(v1::NormalizeL2);
OPREF_DEFINE_OP(v1::LRN);
