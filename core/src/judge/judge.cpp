#include "opref/judge/judge.h"

#include "opref/reference/float_environment.h"
#include "src/judge/run.h"

namespace opref {
namespace {

/// Bounds stay useful through one sum and its neighbours.
constexpr int64_t most_bounded_nodes = 8;

}  // namespace

Verdict check(const Model& model, Inputs inputs, Inputs outputs, const Profile& profile,
              Data data) {
  const FloatEnvironment environment;
  check_profile(profile);
  if (outputs.size() != model.outputs().size()) {
    throw Error("the model has {} outputs, not {}", model.outputs().size(), outputs.size());
  }
  const judge::Run run(model, inputs, outputs, profile, data);
  for (size_t i = 0; i < outputs.size(); ++i) {
    const TensorType& declared = model.type_of(model.outputs()[i]);
    // Inference may have assumed what these inputs disprove, as Squeeze does of a dynamic axis.
    const bool is_right =
        !run.reference.empty() && type_of(run.reference[i]) == type_of(outputs[i]);
    if (!is_right && !declared.contains(type_of(outputs[i]))) {
      return {Outcome::fail, describe_mismatch(run, i, declared)};
    }
  }

  if (run.sums > 1 || run.arithmetic_nodes > most_bounded_nodes) {
    const std::optional<Verdict> screened = judge_by_screen(run);
    return screened ? *screened : judge_by_bounds(run);
  }
  Verdict bounded = judge_by_bounds(run);
  // The screen is calibrated on chains of roundings, not on one function or one sum.
  const bool is_chain = run.arithmetic_nodes > 1 || run.composites > 0;
  if (bounded.outcome != Outcome::inconclusive || !is_chain) return bounded;
  return judge_by_screen(run).value_or(bounded);
}

}  // namespace opref
