// Normalisations.

#include <algorithm>
#include <numeric>
#include <set>

#include "opref/reference/codec.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

Ball normalized(const Formula& step, Ball x, const Integers& listed, bool eps_inside_root) {
  // A running mean rounds even on exact data, and so does scaling before the mean is subtracted.
  const double u = unit_roundoff(x.type == ElementType::f64 ? x.type : ElementType::f32);
  widen_by(x, map([&](double value) { return u * std::abs(value); }, x.center));
  std::set<int64_t> distinct;
  for (const int64_t axis : listed) distinct.insert(axis < 0 ? axis + std::ssize(x.shape()) : axis);
  const Ball axes = integers({distinct.begin(), distinct.end()});
  Ball deviation = step("Subtract-1", {x, step.reduce("ReduceMean-1", x, axes)});
  if (!step.op().get<bool>("normalize_variance")) return deviation;
  const Ball variance =
      step.reduce("ReduceMean-1", step("Multiply-1", {deviation, deviation}), axes);
  const Ball eps = step.number(step.op().get<double>("eps"));
  const Ball spread = eps_inside_root ? step("Sqrt-1", {step("Add-1", {variance, eps})})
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

Reading read_mvn_1(const Op& op, Inputs /*in*/, Inputs /*out*/) {
  const bool has_both =
      op.get<bool>("across_channels") && !op.get<Integers>("reduction_axes").empty();
  return {has_both ? "reduction_axes overrides across_channels" : ""};
}

Reading read_mvn_6(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  std::set<int64_t> distinct;
  for (const int64_t axis : to_indices(in[1])) {
    distinct.insert(axis < 0 ? axis + std::ssize(in[0].shape()) : axis);
  }
  return {std::ssize(distinct) < in[1].size() ? "a repeated axis counts once" : ""};
}

}  // namespace

RuleTable normalizations_rules() {
  return {
      {"MVN-1", {.model = mvn_1, .reading = read_mvn_1}},
      {"MVN-6", {.model = mvn_6, .reading = read_mvn_6}},
  };
}

}  // namespace opref::judge
