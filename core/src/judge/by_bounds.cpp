// Judges each element by its bound.

#include <algorithm>

#include "src/judge/acceptance.h"
#include "src/judge/propagator.h"
#include "src/judge/rules.h"
#include "src/judge/run.h"

namespace opref::judge {
namespace {

/// The outputs' balls under one allowance, propagated when they are first needed.
class Bounds {
 public:
  Bounds(const Run& run, const Allowance& allowance)
      : run_(&run), allowance_(allowance), propagator_(allowance) {}

  const Allowance& allowance() const { return allowance_; }

  const Ball& ball(size_t output) {
    if (balls_.empty()) balls_ = propagator_.run(run_->model, run_->exact_inputs);
    return balls_[output];
  }

  bool lost_track() {
    ball(0);
    return propagator_.lost_track();
  }

  bool decided_blindly() {
    ball(0);
    return propagator_.decided_blindly();
  }

  bool has_type_of(size_t output) {
    return TensorType(ball(output).type, ball(output).shape()) == type_of(run_->outputs[output]);
  }

  bool accepts(size_t output, int64_t index) {
    const bool is_known = acceptance_ && output_ == output;
    return (is_known || has_type_of(output)) && acceptance(output).accepts(index);
  }

  const Acceptance& acceptance(size_t output) {
    if (!acceptance_ || output_ != output) {
      acceptance_.emplace(ball(output), run_->outputs[output], run_->profile);
    }
    output_ = output;
    return *acceptance_;
  }

 private:
  const Run* run_;
  Allowance allowance_;
  Propagator propagator_;
  Balls balls_;
  std::optional<Acceptance> acceptance_;
  size_t output_ = 0;
};

std::string bound_rule(const Run& run, size_t output) {
  const OpClass& op = run.source(output).op.type();
  if (!is_real(run.outputs[output].type())) return "integers, booleans and strings are exact";
  if (run.arithmetic_nodes > 1) {
    return fmt::format("propagated through {} arithmetic nodes", run.arithmetic_nodes);
  }
  if (rules_for(run.source(output).op).jumps == Jumps::as_decision) {
    return "a decision: an outcome that the roundings before it can reach";
  }
  switch (run.source(output).op.accuracy()) {
    case Accuracy::movement: return "a moved value keeps what it had";
    case Accuracy::selection: return "a selected value keeps what it had";
    case Accuracy::function: return "a function: 8 ULP, a floor, and the rounding of its argument";
    case Accuracy::sum:
    case Accuracy::mean: return "a sum: the worst case of adding its terms in any order";
    case Accuracy::composite: return "a composite: the bounds of its textbook steps";
    case Accuracy::exact: break;
  }
  if (op.slack.ulps > 0) return fmt::format("one operation, within {} ULP", op.slack.ulps);
  return "one correctly rounded operation";
}

size_t histogram_bin(double ulps) {
  const double bin = 1 + std::ceil(std::log2(ulps < 1 ? 1 : ulps));
  return static_cast<size_t>(std::fmin(bin, Verdict::histogram_bins - 1));
}

class BoundJudge {
 public:
  explicit BoundJudge(const Run& run)
      : run_(run),
        strict_(run, {.profile = run.profile, .folds = run.arithmetic_nodes > 1}),
        stepwise_(
            run, {.profile = run.profile, .folds = run.arithmetic_nodes > 1, .stores_steps = true}),
        lenient_(run, {.profile = run.profile,
                       .latitude = Latitude::conventions,
                       .folds = run.arithmetic_nodes > 1,
                       .stores_steps = true}) {}

  Verdict judge() {
    for (size_t output = 0; output < run_.outputs.size(); ++output) {
      if (!strict_.has_type_of(output)) return wrong_shape(output);
    }
    verdict_.budget = 0;
    for (size_t output = 0; output < run_.outputs.size(); ++output) judge_output(output);
    conclude();
    if (verdict_.outcome != Outcome::fail) judge_aggregate(run_, strict_.ball(0), verdict_);
    if (verdict_.outcome != Outcome::fail && !strict_.lost_track()) {
      judge_choices(run_, stepwise_.allowance(), lenient_.allowance(), verdict_);
    }
    return verdict_;
  }

 private:
  /// An element that speaks for an outcome.
  struct Witness {
    Outcome outcome = Outcome::pass;
    std::pair<double, double> weight{-1, 0};  ///< Its share of the bound, then its excess.
    size_t output = 0;
    int64_t index = 0;
    std::string_view convention;
  };

  Verdict wrong_shape(size_t output) {
    const Ball& ball = strict_.ball(output);
    Verdict verdict{Outcome::fail, describe_mismatch(run_, output, {ball.type, ball.shape()})};
    if (ball.type == run_.outputs[output].type() && lenient_.lost_track()) {
      verdict.outcome = Outcome::inconclusive;
      verdict.reason += ", but the shape rests on a value that a plugin may get otherwise";
    }
    return verdict;
  }

  /// The size of an output's elements: a bound that reaches it proves nothing. None for a lone op
  /// with a check of its own, whose bounds need prove nothing.
  std::optional<double> typical_size(size_t output) {
    const Rules& rules = rules_for(run_.source(output).op);
    if (run_.arithmetic_nodes <= 1 && rules.check != nullptr && rules.jumps != Jumps::as_decision) {
      return std::nullopt;
    }
    const Ball& ball = strict_.ball(output);
    if (is_real(ball.type)) return root_mean_square(ball.center);
    // The radius of an index or a boolean stays small however far those before it have grown.
    return run_.is_large() && strict_.decided_blindly() ? 0 : unbounded;
  }

  void judge_output(size_t output) {
    const Ball& ball = strict_.ball(output);
    const Acceptance& strict = strict_.acceptance(output);
    const std::optional<double> typical = typical_size(output);
    const Tensor& actual = run_.outputs[output];
    const bool has_reference =
        !run_.reference.empty() && run_.reference[output].shape() == actual.shape();
    for (int64_t i = 0; i < actual.size(); ++i) {
      if (std::isnan(strict.radius(i))) {
        ++verdict_.unspecified;
        continue;
      }
      ++verdict_.compared;
      const bool is_right = strict.is_nearest(i) ||
                            (has_reference && same_element(run_.reference[output], actual, i));
      if (is_float(ball.type)) ++verdict_.histogram[is_right ? 0 : histogram_bin(strict.ulps(i))];
      if (!is_right) record(judge_element(output, i, typical));
    }
  }

  void record(const Witness& witness) {
    verdict_.differing += witness.outcome == Outcome::differs ? 1 : 0;
    verdict_.failing += witness.outcome == Outcome::fail ? 1 : 0;
    if (witness.outcome == Outcome::pass || witness.outcome == Outcome::fail) {
      verdict_.budget = std::max(verdict_.budget.value_or(0), witness.weight.first);
    }
    if (std::pair(gravity(witness), witness.weight) > std::pair(gravity(worst_), worst_.weight)) {
      worst_ = witness;
    }
  }

  /// Only its small floor can blind the bound of a lone function, so a departure says more.
  std::pair<Outcome, bool> gravity(const Witness& witness) const {
    const bool outweighs = witness.outcome == Outcome::differs && is_lone_function(witness.output);
    return {outweighs ? Outcome::inconclusive : witness.outcome, outweighs};
  }

  bool is_lone_function(size_t output) const {
    return run_.arithmetic_nodes == 1 && run_.source(output).op.accuracy() == Accuracy::function;
  }

  Witness judge_element(size_t output, int64_t i, std::optional<double> typical) {
    const bool needs_steps = !strict_.accepts(output, i) && stepwise_.accepts(output, i);
    const Acceptance& bound = (needs_steps ? stepwise_ : strict_).acceptance(output);
    const double excess = bound.excess(i);
    const double share = excess == 0 || std::isinf(bound.radius(i)) ? 0 : excess / bound.radius(i);
    const auto witness = [&](Outcome outcome, std::string_view convention = {}) {
      return Witness{
          convention.empty() ? outcome : Outcome::differs, {share, excess}, output, i, convention};
    };

    if (strict_.lost_track()) return witness(Outcome::inconclusive);
    if (bound.accepts(i)) {
      const double blind = bound.blind_radius(i);
      const std::string_view convention = convention_within_bound(output, bound, i);
      if (typical && blind > 0 && blind >= *typical) {
        return witness(Outcome::inconclusive, is_lone_function(output) ? convention : "");
      }
      Witness accepted = witness(Outcome::pass, convention);
      accepted.weight.first = std::isfinite(bound.actual(i)) ? std::min(share, 1.0) : 0;
      return accepted;
    }
    if (is_flushed(bound, i, flushing_limit(run_.profile, run_.outputs[output].type()))) {
      return {Outcome::pass, {0, 0}, output, i};
    }
    return witness(Outcome::fail, convention_beyond_bound(output, bound, i));
  }

  static bool is_flushed(const Acceptance& bound, int64_t i, double limit) {
    return limit > 0 && bound.actual(i) == 0 && std::abs(bound.center(i)) - bound.radius(i) < limit;
  }

  std::string_view convention_within_bound(size_t output, const Acceptance& bound,
                                           int64_t i) const {
    const Slack& slack = run_.source(output).op.type().slack;
    const double y = bound.actual(i);
    if (y < slack.lowest || y > slack.highest) return "a result stays inside the function's range";
    const bool wrong_zero = y == 0 && bound.center(i) == 0 && bound.radius(i) == 0;
    return wrong_zero ? "zeros have IEEE 754's signs" : "";
  }

  std::string_view convention_beyond_bound(size_t output, const Acceptance& bound, int64_t i) {
    const ElementType type = run_.outputs[output].type();
    if (is_float(type) && is_flushed(bound, i, least_normal(type))) return "subnormals are kept";
    const double half_range = traits(run_.profile.compute_type(type)).largest / 2;
    const double y = bound.actual(i);
    const Accuracy accuracy = run_.source(output).op.accuracy();
    const bool has_steps = run_.arithmetic_nodes > 1 || accuracy >= Accuracy::function;
    if (has_steps && std::isinf(y) && std::copysign(1, y) * bound.center(i) > half_range) {
      return "only a result beyond the type overflows";
    }
    if (!lenient_.accepts(output, i)) return "";
    return "an edge case of this op or one before it, such as NaN, overflow or a skipped Convert";
  }

  std::string reason_to_pass() const {
    if (verdict_.compared == 0) return "there is no element with a specified result";
    if (worst_.weight.first < 0) {
      return fmt::format("all {} elements are as the reference gives them", verdict_.compared);
    }
    return fmt::format("all {} elements are within their bounds, and use at most {:.1f}% of them",
                       verdict_.compared, 100 * verdict_.budget.value_or(0));
  }

  void conclude() {
    verdict_.outcome = worst_.outcome;
    const int64_t total = verdict_.compared;
    switch (worst_.outcome) {
      case Outcome::pass: verdict_.reason = reason_to_pass(); return;
      case Outcome::differs:
        verdict_.reason =
            fmt::format("{} of {} elements depart from a convention", verdict_.differing, total);
        break;
      case Outcome::inconclusive:
        verdict_.reason = strict_.lost_track()
                              ? "a rounding could change a shape or a branch, so no bound holds"
                              : "the bounds are as large as the results, so a fault would not show";
        break;
      case Outcome::fail:
        verdict_.reason =
            fmt::format("{} of {} elements miss their bounds", verdict_.failing, total);
        break;
    }
    const Acceptance& strict = strict_.acceptance(worst_.output);
    const std::string rule = worst_.convention.empty()
                                 ? bound_rule(run_, worst_.output)
                                 : fmt::format("convention: {}", worst_.convention);
    verdict_.worst = run_.finding(worst_.output, worst_.index, strict_.ball(worst_.output),
                                  strict.radius(worst_.index), rule);
  }

  const Run& run_;
  Bounds strict_;
  Bounds stepwise_;
  Bounds lenient_;
  Verdict verdict_;
  Witness worst_;
};

}  // namespace

Verdict judge_by_bounds(const Run& run) { return BoundJudge(run).judge(); }

}  // namespace opref::judge
