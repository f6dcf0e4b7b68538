// Turns the screen's figures into a verdict.

#include <algorithm>

#include "opref/reference/codec.h"
#include "src/judge/acceptance.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"
#include "src/judge/run.h"
#include "src/judge/screen.h"

namespace opref::judge {
namespace {

/// Whether the screen can compare the output: every run gave its shape, and unless it is real, the
/// plugin gave the reference's values.
bool is_comparable(const Run& run, const Simulation& simulation, size_t output) {
  const Tensor& actual = run.outputs[output];
  const auto has_shape = [&](const Balls& balls) {
    return balls[output].shape() == actual.shape();
  };
  if (type_of(run.reference[output]) != type_of(actual)) return false;
  if (is_real(actual.type())) {
    return has_shape(simulation.exact) && std::ranges::all_of(simulation.noisy, has_shape);
  }
  for (int64_t i = 0; i < actual.size(); ++i) {
    if (!same_element(run.reference[output], actual, i)) return false;
  }
  return true;
}

/// Judges one real output. Gives nothing where only bounds can say.
std::optional<Verdict> screen_reals(const Run& run, const Simulation& simulation, size_t output,
                                    Bounded bounded) {
  const Screening result = screen(simulation, output, run.outputs[output], run.profile);
  Verdict verdict{.screen = result.score()};
  const auto failure = [&](std::string reason, int64_t index, double bound, std::string rule) {
    verdict.outcome = Outcome::fail;
    verdict.reason = std::move(reason);
    verdict.worst = run.finding(output, index, simulation.exact[output], bound, std::move(rule));
    return verdict;
  };

  const bool has_outlier = result.outlier_score > outlier_limit;
  const bool is_suspect = !result.broken.empty() || has_outlier || result.score() > screen_limit;
  const bool is_broad = result.score() > screen_limit && result.breadth >= least_screened_values;
  if (bounded == Bounded::accepted && is_suspect && !is_broad) return std::nullopt;

  if (!result.broken.empty() && bounded == Bounded::untried) {
    if (simulation.overflows) return std::nullopt;
    verdict.failing = std::ssize(result.broken);
    return failure(
        fmt::format("{} elements are infinite or NaN where the result is finite", verdict.failing),
        result.broken[0], screen_limit * result.noise, "the screen: a finite result stays finite");
  }
  // Conventions and unspecified edges start from infinities and NaN, and only bounds know them.
  if (result.is_special) return std::nullopt;
  // Where even simulated rounding is exact, there is nothing to compare an error with.
  if (result.noise == 0 && result.error > 0) return std::nullopt;
  // A rounding can flip a decision that no simulated one flipped.
  if (has_outlier && run.decides) return std::nullopt;

  if (result.score() > screen_limit) {
    if (result.values < least_screened_values) return std::nullopt;
    return failure(
        fmt::format("the errors are {:.3g} times those of simulated rounding, and the limit is {}",
                    result.score(), screen_limit),
        result.worst, screen_limit * result.noise,
        "the screen, for the root mean square of all errors");
  }
  if (has_outlier) {
    const double error = element<double>(run.outputs[output], result.outlier) -
                         doubles(simulation.exact[output].center)[result.outlier];
    return failure(
        fmt::format(
            "an error is {:.3g} times the simulated one of its element, and the limit is {}",
            result.outlier_score, outlier_limit),
        result.outlier, std::abs(error) / result.outlier_score * outlier_limit,
        "the screen, for one element");
  }
  // After bounds that decided nothing, a pass must at least rule out a result of zeros.
  const double tolerated = result.noise * (bounded == Bounded::accepted ? screen_limit : 1);
  if (result.error > 0 && tolerated >= result.size) return std::nullopt;
  return verdict;
}

/// Judges indices that are not the reference's by the `check` of the op that chose them. Gives
/// nothing if there is none, or if something else than the size of the errors could have moved
/// them.
std::optional<Verdict> screen_indices(const Run& run, const Simulation& simulation, size_t output) {
  const Node& node = run.source(output);
  const auto found = simulation.checked.find(&node.op);
  const auto type = [](const Tensor& tensor) { return type_of(tensor); };
  if (found == simulation.checked.end() || simulation.overflows ||
      !std::ranges::equal(run.reference, run.outputs, {}, type, type)) {
    return std::nullopt;
  }
  const Ball& data = found->second[0];
  const Ball& exact = simulation.exact[output];
  if (!is_real(data.type) || is_outgrown(data) || exact.shape() != run.outputs[output].shape()) {
    return std::nullopt;
  }
  const Application op(node.op, found->second, run.profile);
  const auto check = rules_for(node.op).check;
  if (!check(op, run.outputs_of(node))) return Verdict{Outcome::pass};

  // Values have limits of their own in the screen, so the indices must be at fault by themselves.
  Tensors alone(node.outputs.size());
  for (size_t i = 0; i < alone.size(); ++i) {
    if (run.output_for(node.outputs[i]) == output) alone[i] = run.outputs[output];
  }
  const std::optional<Objection> objection = check(op, alone);
  if (!objection || run.decides) return std::nullopt;
  Verdict verdict{Outcome::fail,
                  fmt::format("simulated rounding allows no such answer: {}", objection->rule)};
  verdict.failing = 1;
  verdict.worst = run.finding(output, objection->index, exact, 0, std::string(objection->rule));
  return verdict;
}

/// Judges an output of any type. Gives nothing where only bounds can say.
std::optional<Verdict> screen_output(const Run& run, const Simulation& simulation, size_t output,
                                     Bounded bounded) {
  const bool comparable = is_comparable(run, simulation, output);
  if (!is_real(run.outputs[output].type())) {
    if (comparable) return Verdict{Outcome::pass};
    return bounded == Bounded::untried ? screen_indices(run, simulation, output) : std::nullopt;
  }
  if (!comparable) return std::nullopt;
  std::optional<Verdict> verdict = screen_reals(run, simulation, output, bounded);
  // The screen knows only the reference's choice among valid answers, so it cannot fail another.
  if (verdict && !verdict->passed() && is_in_doubt(simulation.exact[output])) return std::nullopt;
  return verdict;
}

std::optional<Verdict> screen_outputs(const Run& run, Narrowing narrowing, Bounded bounded) {
  const Simulation simulation = simulate(run.model, run.exact_inputs, run.profile, narrowing);
  int64_t compared = 0;
  for (const Tensor& output : run.outputs) compared += output.size();
  double score = 0;
  bool is_decided = true;
  for (size_t output = 0; output < run.outputs.size(); ++output) {
    std::optional<Verdict> verdict = screen_output(run, simulation, output, bounded);
    if (!verdict) {
      is_decided = false;
    } else if (verdict->outcome == Outcome::fail) {
      verdict->compared = compared;
      return verdict;
    } else {
      score = std::max(score, verdict->screen.value_or(0));
    }
  }
  if (!is_decided) return std::nullopt;
  return Verdict{.reason = fmt::format("only the screen ran: the errors are {:.2f} times those of "
                                       "simulated rounding, and the limit is {}",
                                       score, screen_limit),
                 .compared = compared,
                 .screen = score};
}

}  // namespace

std::optional<Verdict> judge_by_screen(const Run& run, Bounded bounded) {
  if (run.reference.empty()) return std::nullopt;
  try {
    std::optional<Verdict> verdict = screen_outputs(run, Narrowing::kept, bounded);
    if (!verdict || verdict->passed() || !run.narrows) return verdict;
    std::optional<Verdict> skipping = screen_outputs(run, Narrowing::skipped, bounded);
    if (!skipping || !skipping->passed()) return verdict;
    skipping->outcome = Outcome::differs;
    skipping->reason = "the plugin skips a narrowing Convert; with that, " + skipping->reason;
    return skipping;
  } catch (const Error&) {
    return std::nullopt;  // The noise changed an index or a shape.
  }
}

}  // namespace opref::judge
