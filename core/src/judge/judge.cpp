#include "opref/judge/judge.h"

#include <algorithm>

#include "opref/reference/float_environment.h"
#include "opref/runtime/evaluate.h"
#include "src/judge/rules.h"
#include "src/judge/run.h"

namespace opref {
namespace {

Verdict judge_run(const judge::Run& run) {
  const bool is_large = run.is_large();
  for (size_t i = 0; i < run.outputs.size(); ++i) {
    const TensorType& declared = run.model.type_of(run.model.outputs()[i]);
    // Inference may have assumed what these inputs disprove, as Squeeze does of a dynamic axis.
    const bool is_right =
        !run.reference.empty() && type_of(run.reference[i]) == type_of(run.outputs[i]);
    // In a small graph the bounds compare shapes, and know which of them a rounding could change.
    if (is_large && !is_right && !declared.contains(type_of(run.outputs[i]))) {
      return {Outcome::fail, describe_mismatch(run, i, declared)};
    }
  }

  if (is_large) {
    const std::optional<Verdict> verdict = judge_by_screen(run, judge::Bounded::untried);
    return verdict ? *verdict : judge_by_bounds(run);
  }
  Verdict bounded = judge_by_bounds(run);
  // The screen is calibrated on chains of roundings, not on one function or one sum.
  const bool is_chain = run.arithmetic_nodes > 1 || run.composites > 0;
  if (bounded.outcome != Outcome::inconclusive || !is_chain) return bounded;
  return judge_by_screen(run, judge::Bounded::accepted).value_or(bounded);
}

/// Only for an op alone: in a graph, its convention would excuse the faults of all the others.
void allow_other_reading(const judge::Run& run, Verdict& verdict) {
  const auto is_op = [](const Node& node) {
    return !node.inputs.empty() && node.op.name() != "Result-1";
  };
  const std::vector<Node>& nodes = run.model.nodes();
  if (run.reference.empty() || std::ranges::count_if(nodes, is_op) != 1) return;
  const Node& node = *std::ranges::find_if(nodes, is_op);
  const auto read = judge::rules_for(node.op).reading;
  if (read == nullptr) return;
  const auto type = [](const Tensor& tensor) { return tensor.type(); };
  if (!std::ranges::equal(run.reference, run.outputs, {}, type, type)) return;
  // Nor may it excuse an output that the reading does not see.
  const Tensors out = run.outputs_of(node);
  if (std::ranges::count_if(out, &Tensor::operator bool) != std::ssize(run.outputs)) return;
  const judge::Reading reading = read(node.op, evaluate(run.model, run.inputs, node.inputs), out);
  if (reading.convention.empty()) return;
  verdict.outcome = reading.explains ? Outcome::differs : Outcome::inconclusive;
  if (reading.explains) verdict.differing += verdict.failing;
  verdict.failing = 0;
  verdict.reason += fmt::format(", but by a convention: {}", reading.convention);
}

}  // namespace

Verdict check(const Model& model, Inputs inputs, Inputs outputs, const Profile& profile,
              Data data) {
  const FloatEnvironment environment;
  check_profile(profile);
  if (outputs.size() != model.outputs().size()) {
    throw Error("the model has {} outputs, not {}", model.outputs().size(), outputs.size());
  }
  const judge::Run run(model, inputs, outputs, profile, data);
  Verdict verdict = judge_run(run);
  if (verdict.outcome == Outcome::fail) allow_other_reading(run, verdict);
  return verdict;
}

}  // namespace opref
