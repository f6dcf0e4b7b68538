// Turns the screen's figures into a verdict.

#include <algorithm>

#include "src/judge/acceptance.h"
#include "src/judge/run.h"
#include "src/judge/screen.h"

namespace opref::judge {
namespace {

bool all_finite(BallSpan balls) {
  return std::ranges::all_of(balls, [](const Ball& ball) {
    return !is_real(ball.type) ||
           std::ranges::all_of(doubles(ball.center), [](double x) { return std::isfinite(x); });
  });
}

/// Whether the screen can compare the output: every run gave its shape, and unless it is real, the
/// plugin gave the reference's values.
bool is_comparable(const Run& run, const Simulation& simulation, size_t output) {
  const Tensor& actual = run.outputs[output];
  const auto has_shape = [&](const Balls& balls) {
    return balls[output].shape() == actual.shape();
  };
  if (type_of(run.reference[output]) != type_of(actual)) return false;
  if (is_real(actual.type()))
    return has_shape(simulation.exact) && std::ranges::all_of(simulation.noisy, has_shape);
  for (int64_t i = 0; i < actual.size(); ++i) {
    if (!same_element(run.reference[output], actual, i)) return false;
  }
  return true;
}

std::optional<Verdict> screen_outputs(const Run& run, Narrowing narrowing) {
  const Simulation simulation = simulate(run.model, run.exact_inputs, run.profile, narrowing);
  Verdict verdict{.screen = 0};
  bool is_blind = false;
  for (size_t output = 0; output < run.outputs.size(); ++output) {
    if (!is_comparable(run, simulation, output)) return std::nullopt;
    verdict.compared += run.outputs[output].size();
    if (!is_real(run.outputs[output].type())) continue;

    const Screening result = screen(simulation, output, run.outputs[output]);
    const auto blame = [&](std::string reason) {
      verdict.outcome = Outcome::fail;
      verdict.reason = std::move(reason);
      verdict.worst =
          run.finding(output, result.worst, simulation.exact[output], screen_limit * result.noise,
                      "the screen: 3 times the typical simulated error, for all elements together");
    };
    if (result.broken > 0) {
      // Conventions and unspecified edges start from infinities and NaN, and only bounds know them.
      if (!all_finite(run.exact_inputs) || !all_finite(simulation.exact) ||
          !std::ranges::all_of(simulation.noisy, all_finite))
        return std::nullopt;
      verdict.failing = result.broken;
      blame(
          fmt::format("{} elements are infinite or NaN where the result is finite", result.broken));
      return verdict;
    }
    is_blind = is_blind || (result.error > 0 && result.noise >= result.size);
    if (result.score() <= verdict.screen) continue;
    verdict.screen = result.score();
    if (result.score() <= screen_limit) continue;
    if (result.values < least_screened_values) return std::nullopt;
    blame(fmt::format("the errors are {:.3g} times those of simulated rounding, and the limit is 3",
                      result.score()));
  }
  if (verdict.outcome == Outcome::fail) return verdict;
  if (is_blind) return std::nullopt;
  verdict.reason = fmt::format(
      "only the screen ran: the errors are {:.2f} times those of simulated rounding, and the limit "
      "is 3",
      verdict.screen.value_or(0));
  return verdict;
}

}  // namespace

std::optional<Verdict> judge_by_screen(const Run& run) {
  if (run.reference.empty()) return std::nullopt;
  try {
    std::optional<Verdict> verdict = screen_outputs(run, Narrowing::kept);
    if (!verdict || verdict->passed() || !run.narrows) return verdict;
    std::optional<Verdict> skipping = screen_outputs(run, Narrowing::skipped);
    if (!skipping || !skipping->passed()) return verdict;
    skipping->outcome = Outcome::differs;
    skipping->reason = "the plugin skips a narrowing Convert; with that, " + skipping->reason;
    return skipping;
  } catch (const Error&) {
    return std::nullopt;  // The noise changed an index or a shape.
  }
}

}  // namespace opref::judge
