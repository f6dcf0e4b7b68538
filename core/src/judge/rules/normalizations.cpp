// Normalisations.

#include <algorithm>
#include <numeric>
#include <set>

#include "opref/reference/codec.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"
#include "src/judge/rules/model_steps.h"

namespace opref::judge {
namespace {

Integers distinct_axes(const Integers& listed, const Shape& shape) {
  std::set<int64_t> distinct;
  for (const int64_t axis : listed) distinct.insert(axis < 0 ? axis + std::ssize(shape) : axis);
  return {distinct.begin(), distinct.end()};
}

Ball attribute(const Formula& step, std::string_view name) {
  return step.number(step.op().get<double>(name));
}

Ball squared(const Formula& step, const Ball& x) { return step("Multiply-1", {x, x}); }

Ball root_of_sum(const Formula& step, const Ball& a, const Ball& b) {
  return step("Sqrt-1", {step("Add-1", {a, b})});
}

struct Centered {
  Ball mean;
  Ball deviation;
};

Centered centered(const Formula& step, const Ball& given, const Ball& axes) {
  // A running mean rounds even on exact data, and so does scaling before the mean is subtracted.
  const Ball x = jittered(given, 1);
  const Ball mean = step.reduce("ReduceMean-1", x, axes);
  return {mean, step("Subtract-1", {x, mean})};
}

Ball normalized(const Formula& step, const Ball& x, const Integers& listed, bool eps_inside_root) {
  const Ball axes = integers(distinct_axes(listed, x.shape()));
  Ball deviation = centered(step, x, axes).deviation;
  if (!step.op().get<bool>("normalize_variance")) return deviation;
  const Ball variance = step.reduce("ReduceMean-1", squared(step, deviation), axes);
  const Ball eps = attribute(step, "eps");
  const Ball spread = eps_inside_root ? root_of_sum(step, variance, eps)
                                      : step("Add-1", {step("Sqrt-1", {variance}), eps});
  return step("Divide-1", {deviation, spread});
}

Balls mvn_1(const Formula& step, BallSpan in) {
  auto axes = step.op().get<Integers>("reduction_axes");
  if (axes.empty()) {
    const int64_t first = step.op().get<bool>("across_channels") ? 1 : 2;
    axes.resize(std::max<int64_t>(std::ssize(in[0].shape()) - first, 0));
    std::iota(axes.begin(), axes.end(), first);
  }
  return {normalized(step, in[0], axes, true)};
}

Balls mvn_6(const Formula& step, BallSpan in) {
  return {normalized(step, in[0], to_indices(in[1].center),
                     step.op().get<std::string>("eps_mode") == "inside_sqrt")};
}

/// (x - mean) / sqrt(variance + epsilon) * gamma + beta. Most plugins compute x * f + (beta - mean
/// * f), so its roundings are added. An error in f itself only scales x - mean.
Ball rescaled(const Formula& step, const Ball& x, const Centered& center, const Ball& variance,
              const Ball& gamma, const Ball& beta) {
  const Ball spread = root_of_sum(step, variance, attribute(step, "epsilon"));
  const Ball standard = step("Divide-1", {center.deviation, spread});
  Ball y = step("Add-1", {step("Multiply-1", {standard, gamma}), beta});

  const auto bare = [](const Ball& ball) { return Ball{ball.type, ball.center}; };
  // Each term may also be multiplied by gamma and divided by the spread in turn.
  const auto folded = [&](const Ball& ball) { return jittered(bare(ball), 2); };
  const Ball factor = bare(step("Divide-1", {gamma, spread}));
  const Ball shift =
      step("Subtract-1", {folded(beta), step("Multiply-1", {folded(center.mean), factor})});
  widen_by(y, finite_radius(step("Add-1", {step("Multiply-1", {folded(x), factor}), shift})));
  free_where(y, map([](double f) { return std::isinf(f); }, spread_to(y.shape(), factor.center)));
  return y;
}

Balls batch_norm_5(const Formula& step, BallSpan in) {
  const Shape& shape = in[0].shape();
  const Ball x = reshaped(in[0], {shape[0], shape[1], in[0].center.extent(2, shape.size())});
  const auto column = [&](size_t i) { return reshaped(in[i], {shape[1], 1}); };
  const Centered center{column(3), step("Subtract-1", {x, column(3)})};
  return {reshaped(rescaled(step, x, center, column(4), column(1), column(2)), shape)};
}

Balls batch_norm_1(const Formula& step, BallSpan in) {
  return batch_norm_5(step, Balls{in[2], in[0], in[1], in[3], in[4]});
}

Balls group_norm(const Formula& step, BallSpan in) {
  const Shape& shape = in[0].shape();
  const auto groups = step.op().get<int64_t>("num_groups");
  const int64_t each = shape[1] / groups;
  const Ball x = reshaped(in[0], {shape[0], groups, each, in[0].center.extent(2, shape.size())});
  const auto column = [&](size_t i) { return reshaped(in[i], {groups, each, 1}); };
  const Ball axes = integers({2, 3});
  const Centered center = centered(step, x, axes);
  const Ball variance = step.reduce("ReduceMean-1", squared(step, center.deviation), axes);
  return {reshaped(rescaled(step, x, center, variance, column(1), column(2)), shape)};
}

Balls grn(const Formula& step, BallSpan in) {
  const Ball squares = step.reduce("ReduceSum-1", squared(step, in[0]), integers({1}));
  return {step("Divide-1", {in[0], root_of_sum(step, squares, attribute(step, "bias"))})};
}

Ball divided_by_itself(const Formula& step, const Ball& x, const Ball& no_axes) {
  const auto doubt = [](double value, double radius) {
    if (std::isnan(radius)) return anything;
    return radius > 0 && std::abs(value) <= radius ? 1.0 : 0.0;
  };
  return {x.type, step.op().evaluate(Tensors{x.center, no_axes.center})[0],
          map(doubt, x.center, x.radius_or_zeros())};
}

Balls normalize_l2(const Formula& step, BallSpan in) {
  if (in[1].center.size() == 0) return {divided_by_itself(step, in[0], in[1])};
  const Ball axes = integers(distinct_axes(to_indices(in[1].center), in[0].shape()));
  const Ball squares = step.reduce("ReduceSum-1", squared(step, in[0]), axes);
  const bool adds = step.op().get<std::string>("eps_mode") == "add";
  const Ball guarded = step(adds ? "Add-1" : "Maximum-1", {squares, attribute(step, "eps")});
  return {step("Divide-1", {in[0], step("Sqrt-1", {guarded})})};
}

Balls lrn(const Formula& step, BallSpan in) {
  if (in[0].center.size() == 0) return {in[0]};
  const Shape& shape = in[0].shape();
  const auto size = step.op().get<int64_t>("size");
  Ball sums = squared(step, in[0]);
  double volume = 1;
  double terms = 1;
  for (const int64_t axis : distinct_axes(to_indices(in[1].center), shape)) {
    const int64_t reach = std::min((size - 1) / 2, shape[axis] - 1);
    const Shape sheets{sums.center.extent(0, axis), 1, shape[axis],
                       sums.center.extent(axis + 1, shape.size())};
    const Ball ones{sums.type, filled({1, 1, 2 * reach + 1, 1}, 1)};
    const Integers pads{reach, 0};
    const Integers steps{1, 1};
    const Attributes window{
        {"strides", steps}, {"pads_begin", pads}, {"pads_end", pads}, {"dilations", steps}};
    sums = reshaped(step("Convolution-1", {reshaped(sums, sheets), ones}, window), shape);
    volume *= static_cast<double>(size);
    terms *= static_cast<double>(2 * reach + 1);
  }
  // A plugin may add a whole region in one run, and multiply and divide in turn.
  const Ball scale = step.number(step.op().get<double>("alpha") / volume);
  const Ball scaled = step("Multiply-1", {jittered(sums, terms + 2), scale});
  const Ball base = step("Add-1", {attribute(step, "bias"), scaled});
  return {step("Divide-1", {in[0], step("Power-1", {base, attribute(step, "beta")})})};
}

Reading read_mvn_1(const Op& op, Inputs /*in*/, Inputs /*out*/) {
  const bool has_both =
      op.get<bool>("across_channels") && !op.get<Integers>("reduction_axes").empty();
  return {has_both ? "reduction_axes overrides across_channels" : ""};
}

Reading read_axes(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  const bool repeats = std::ssize(distinct_axes(to_indices(in[1]), in[0].shape())) < in[1].size();
  return {repeats ? "a repeated axis counts once" : ""};
}

Reading read_normalize_l2(const Op& op, Inputs in, Inputs out) {
  if (in[1].size() > 0 || in[0].shape() != out[0].shape()) return read_axes(op, in, out);
  const Tensor wrong =
      map([](double x, double y) { return x / x == 1 && y != 1; }, widened(in[0]), widened(out[0]));
  if (std::ranges::count(doubles(wrong), 1) > 0) return {};
  return {"without axes, 0 gives 0, an infinity 1, and NaN stays", true};
}

Reading read_lrn(const Op& op, Inputs in, Inputs out) {
  if (op.get<int64_t>("size") % 2 == 0) return {"an even size reaches as far as the odd one below"};
  if (std::ranges::any_of(to_indices(in[1]), [](int64_t axis) { return axis < 0; })) {
    return {"a negative axis counts from the end"};
  }
  return read_axes(op, in, out);
}

}  // namespace

RuleTable normalizations_rules() {
  return {
      {"BatchNormInference-1", {.model = batch_norm_1}},
      {"BatchNormInference-5", {.model = batch_norm_5}},
      {"GRN", {.model = grn}},
      {"GroupNormalization", {.model = group_norm}},
      {"LRN", {.model = lrn, .reading = read_lrn}},
      {"MVN-1", {.model = mvn_1, .reading = read_mvn_1}},
      {"MVN-6", {.model = mvn_6, .reading = read_axes}},
      {"NormalizeL2", {.model = normalize_l2, .reading = read_normalize_l2}},
  };
}

}  // namespace opref::judge
