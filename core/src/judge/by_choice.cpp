// Radii can enclose an op's valid answers, but cannot say that its outputs must suit each other.

#include <algorithm>

#include "src/judge/deviations.h"
#include "src/judge/propagator.h"
#include "src/judge/rules.h"
#include "src/judge/run.h"

namespace opref::judge {
namespace {

/// The element by which the plugin's outputs of the node fail its check, if they do.
std::optional<Finding> objection_to(const Run& run, const Node& node, const Allowance& allowance) {
  const auto check = rules_for(node.op).check;
  if (check == nullptr) return std::nullopt;
  const Tensors out = run.outputs_of(node);
  if (std::ranges::none_of(out, &Tensor::operator bool)) return std::nullopt;

  Propagator propagator(allowance);
  Balls in = propagator.run(run.model, run.exact_inputs, node.inputs);
  for (Ball& ball : in) propagator.allow_storage(ball);
  open_deviating_inputs(node.op, run.profile, in);
  const Application op(node.op, in, run.profile);
  const std::optional<Objection> objection = check(op, out);
  const bool is_lenient = allowance.latitude == Latitude::conventions;
  if (!objection || (objection->is_convention && is_lenient)) return std::nullopt;
  const size_t output = run.output_for(node.outputs[objection->output]).value_or(0);
  return run.finding(output, objection->index, op.centers()[objection->output], 0,
                     std::string(objection->rule));
}

}  // namespace

void judge_choices(const Run& run, const Allowance& strict, const Allowance& lenient,
                   Verdict& verdict) {
  for (const Node& node : run.model.nodes()) {
    const std::optional<Finding> finding = objection_to(run, node, strict);
    if (!finding) continue;
    if (const std::optional<Finding> fault = objection_to(run, node, lenient)) {
      verdict.outcome = Outcome::fail;
      verdict.failing = 1;
      verdict.reason = fmt::format("the outputs are no valid answer: {}", fault->rule);
      verdict.worst = fault;
      return;
    }
    if (verdict.outcome != Outcome::pass) continue;
    verdict.outcome = Outcome::differs;
    verdict.differing = 1;
    verdict.reason = fmt::format("the outputs depart from a convention: {}", finding->rule);
    verdict.worst = finding;
  }
}

}  // namespace opref::judge
