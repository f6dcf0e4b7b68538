#include "src/judge/error_models.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "opref/reference/codec.h"

namespace opref::judge {
namespace {

/// Lets a model read like its formula.
class Formula {
 public:
  Formula(Stepper& steps, const Op& op, ElementType type) : steps_(&steps), op_(&op), type_(type) {}

  Ball operator()(std::string_view op, Balls in, Attributes attributes = {}) const {
    return steps_->apply(make_op(op, std::move(attributes)), std::move(in))[0];
  }
  Ball reduce(std::string_view op, const Ball& x, const Ball& axes) const {
    return (*this)(op, {x, axes}, {{"keep_dims", true}});
  }
  Ball number(double value) const { return {type_, filled({}, value)}; }

  template <class T>
  T attribute(std::string_view name) const {
    return std::get<T>(op_->attribute(name));
  }

 private:
  Stepper* steps_;
  const Op* op_;
  ElementType type_;
};

Ball integers(const Integers& values) {
  return exactly(make_tensor(ElementType::i64, {std::ssize(values)}, values));
}

struct Exponentials {
  Ball shifted;
  Ball powers;
  Ball total;
};

Exponentials exponentials(const Formula& step, const Ball& x) {
  const Ball axis = integers({step.attribute<int64_t>("axis")});
  // Any shift gives the same result, so an error in this one is none.
  const Ball greatest = step.reduce("ReduceMax-1", {x.type, x.center}, axis);
  const Ball shifted = step("Subtract-1", {x, {x.type, greatest.center}});
  const Ball powers = step("Exp-1", {shifted});
  Exponentials result{shifted, powers, step.reduce("ReduceSum-1", powers, axis)};
  free_where(result.total, map([](double m) { return std::isinf(m); }, greatest.center));
  return result;
}

Balls softmax(Stepper& steps, const Op& op, BallSpan in) {
  const Formula step(steps, op, in[0].type);
  const Exponentials e = exponentials(step, in[0]);
  return {step("Divide-1", {e.powers, e.total})};
}

Balls log_softmax(Stepper& steps, const Op& op, BallSpan in) {
  const Formula step(steps, op, in[0].type);
  const Exponentials e = exponentials(step, in[0]);
  return {step("Subtract-1", {e.shifted, step("Log-1", {e.total})})};
}

Balls squared_difference(Stepper& steps, const Op& op, BallSpan in) {
  const Formula step(steps, op, in[0].type);
  const Ball difference = step("Subtract-1", {in[0], in[1]}, op.attributes());
  return {step("Multiply-1", {difference, difference})};
}

Ball normalized(const Formula& step, Ball x, const Integers& listed, bool eps_inside_root) {
  // A running mean rounds even on exact data, and so does scaling before the mean is subtracted.
  const double u = unit_roundoff(x.type == ElementType::f64 ? x.type : ElementType::f32);
  widen_by(x, map([&](double value) { return u * std::abs(value); }, x.center));
  std::set<int64_t> distinct;
  for (const int64_t axis : listed) distinct.insert(axis < 0 ? axis + std::ssize(x.shape()) : axis);
  const Ball axes = integers({distinct.begin(), distinct.end()});
  Ball deviation = step("Subtract-1", {x, step.reduce("ReduceMean-1", x, axes)});
  if (!step.attribute<bool>("normalize_variance")) return deviation;
  const Ball variance =
      step.reduce("ReduceMean-1", step("Multiply-1", {deviation, deviation}), axes);
  const Ball eps = step.number(step.attribute<double>("eps"));
  const Ball spread = eps_inside_root ? step("Sqrt-1", {step("Add-1", {variance, eps})})
                                      : step("Add-1", {step("Sqrt-1", {variance}), eps});
  return step("Divide-1", {deviation, spread});
}

Balls mvn_1(Stepper& steps, const Op& op, BallSpan in) {
  const Formula step(steps, op, in[0].type);
  auto axes = step.attribute<Integers>("reduction_axes");
  if (axes.empty()) {
    const int64_t first = step.attribute<bool>("across_channels") ? 1 : 2;
    axes.resize(std::max<int64_t>(std::ssize(in[0].shape()) - first, 0));
    std::iota(axes.begin(), axes.end(), first);
  }
  return {normalized(step, in[0], axes, true)};
}

Balls mvn_6(Stepper& steps, const Op& op, BallSpan in) {
  const Formula step(steps, op, in[0].type);
  return {normalized(step, in[0], to_indices(in[1].center),
                     step.attribute<std::string>("eps_mode") == "inside_sqrt")};
}

/// What attention adds to its scores, if anything.
std::optional<Ball> attention_bias(const Formula& step, BallSpan in) {
  const auto extent = [](const Ball& x) { return x.shape()[x.shape().size() - 2]; };
  if (step.attribute<bool>("causal")) {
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

Balls attention(Stepper& steps, const Op& op, BallSpan in) {
  const Formula step(steps, op, in[0].type);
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
  free_where(result, filled(result.shape(), keys == 0 ? 1 : 0));
  return {result};
}

}  // namespace

ErrorModel find_error_model(const Op& op) {
  static const std::map<std::string_view, ErrorModel> models{
      {"LogSoftmax-5", log_softmax},
      {"MVN-1", mvn_1},
      {"MVN-6", mvn_6},
      {"ScaledDotProductAttention-13", attention},
      {"SoftMax-1", softmax},
      {"SoftMax-8", softmax},
      {"SquaredDifference-1", squared_difference},
  };
  const auto found = models.find(op.name());
  return found == models.end() ? nullptr : found->second;
}

}  // namespace opref::judge
