// The softmaxes, and attention.

#include <optional>

#include "src/judge/rules.h"

namespace opref::judge {
namespace {

struct Exponentials {
  Ball shifted;
  Ball powers;
  Ball total;
};

Exponentials exponentials(const Formula& step, const Ball& x) {
  const Ball axis =
      integers(x.shape().empty() ? Integers{} : Integers{step.op().get<int64_t>("axis")});
  // Any shift gives the same result, so an error in this one is none.
  const Ball greatest = step.reduce("ReduceMax-1", {x.type, x.center}, axis);
  const Ball shifted = step("Subtract-1", {x, {x.type, greatest.center}});
  const Ball powers = step("Exp-1", {shifted});
  Exponentials result{shifted, powers, step.reduce("ReduceSum-1", powers, axis)};
  free_where(result.total, map([](double m) { return std::isinf(m); }, greatest.center));
  return result;
}

Balls softmax(const Formula& step, BallSpan in) {
  const Exponentials e = exponentials(step, in[0]);
  return {step("Divide-1", {e.powers, e.total})};
}

Balls log_softmax(const Formula& step, BallSpan in) {
  const Exponentials e = exponentials(step, in[0]);
  return {step("Subtract-1", {e.shifted, step("Log-1", {e.total})})};
}

/// What attention adds to its scores, if anything.
std::optional<Ball> attention_bias(const Formula& step, BallSpan in) {
  const auto extent = [](const Ball& x) { return x.shape()[x.shape().size() - 2]; };
  if (step.op().get<bool>("causal")) {
    Tensor bias = filled({extent(in[0]), extent(in[1])}, 0);
    const int64_t keys = bias.shape()[1];
    for (int64_t i = 0; i < bias.size(); ++i) {
      bias.data<double>()[i] = i % keys > i / keys ? -unbounded : 0;
    }
    return Ball{in[0].type, bias};
  }
  if (in.size() < 4) return std::nullopt;
  if (in[3].type != ElementType::boolean) return in[3];
  return step("Select-1", {in[3], step.number(0), step.number(-unbounded)});
}

Balls attention(const Formula& step, BallSpan in) {
  const auto depth = static_cast<double>(in[0].shape().back());
  const Ball scale = in.size() > 4 ? in[4] : step.number(1 / std::sqrt(depth));
  Ball scores =
      step("Multiply-1", {step("MatMul-1", {in[0], in[1]}, {{"transpose_b", true}}), scale});
  if (const auto bias = attention_bias(step, in)) scores = step("Add-1", {scores, *bias});

  const int64_t keys = scores.shape().back();
  const Attributes last_axis{{"axis", int64_t{-1}}};
  if (in.size() > 5) {
    const Attributes both_ways{{"mode", "bidirectional"}};
    scores = step("Broadcast-3", {scores, integers(in[5].shape())}, both_ways);
    Shape column = scores.shape();
    column.back() = 1;
    scores = step("Concat-1", {scores, step("Broadcast-3", {in[5], integers(column)})}, last_axis);
  }
  Ball weights = step("SoftMax-8", {scores}, last_axis);
  if (in.size() > 5) {
    weights =
        step("Slice-8", {weights, integers({0}), integers({keys}), integers({1}), integers({-1})});
  }
  Ball result = step("MatMul-1", {weights, in[2]});
  if (keys == 0) free_all(result);
  return {result};
}

}  // namespace

RuleTable softmax_rules() {
  return {
      {"LogSoftmax", {.model = log_softmax}},
      {"ScaledDotProductAttention", {.is_screened_in_steps = true, .model = attention}},
      {"SoftMax", {.model = softmax}},
  };
}

}  // namespace opref::judge
