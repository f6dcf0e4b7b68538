// Judges each element by its bound, and a lone sum also by the size of all its errors together.

#include <algorithm>
#include <array>

#include "opref/runtime/evaluate.h"
#include "src/judge/acceptance.h"
#include "src/judge/class_errors.h"
#include "src/judge/propagator.h"
#include "src/judge/run.h"

namespace opref::judge {
namespace {

constexpr int64_t least_aggregate_outputs = 100;
constexpr double most_aggregate_roundoff = 0.3;

/// The outputs' balls under one allowance, propagated when they are first needed.
class Bounds {
 public:
  Bounds(const Run& run, const Allowance& allowance) : run_(&run), propagator_(allowance) {}

  const Ball& ball(size_t output) {
    if (balls_.empty()) balls_ = propagator_.run(run_->model, run_->exact_inputs);
    return balls_[output];
  }

  bool lost_track() {
    ball(0);
    return propagator_.lost_track();
  }

  bool has_type_of(size_t output) {
    return TensorType(ball(output).type, ball(output).shape()) == type_of(run_->outputs[output]);
  }

  const Acceptance& acceptance(size_t output) {
    if (!acceptance_ || output_ != output)
      acceptance_.emplace(ball(output), run_->outputs[output], run_->profile);
    output_ = output;
    return *acceptance_;
  }

 private:
  const Run* run_;
  Propagator propagator_;
  Balls balls_;
  std::optional<Acceptance> acceptance_;
  size_t output_ = 0;
};

double root_mean_square(const Tensor& values) {
  double norm = 0;
  double count = 0;
  for (const double value : doubles(values)) {
    if (!std::isfinite(value)) continue;
    norm = std::max(norm, std::abs(value));
    ++count;
  }
  double sum = 0;
  for (const double value : doubles(values))
    sum += std::isfinite(value) && norm > 0 ? std::pow(value / norm, 2) : 0;
  return count == 0 ? 0 : norm * std::sqrt(sum / count);
}

std::string bound_rule(const Run& run, size_t output) {
  const OpClass& op = run.source(output).op.type();
  if (!is_real(run.outputs[output].type())) return "integers, booleans and strings are exact";
  if (run.arithmetic_nodes > 1)
    return fmt::format("propagated through {} arithmetic nodes", run.arithmetic_nodes);
  constexpr std::array<std::string_view, 7> rules{
      "moved values are exact",
      "one correctly rounded operation",
      "a selected value is exact",
      "a function: 8 ULP, a floor, and the rounding of its argument",
      "a sum: the worst case of adding its terms in any order",
      "a mean: the worst case of adding its terms in any order",
      "a composite: the bounds of its textbook steps"};
  if (op.accuracy == Accuracy::exact && op.slack.ulps > 0)
    return fmt::format("one operation, within {} ULP", op.slack.ulps);
  return std::string(rules[static_cast<size_t>(op.accuracy)]);
}

class BoundJudge {
 public:
  explicit BoundJudge(const Run& run)
      : run_(run),
        strict_(run, {run.profile, Latitude::unspecified, run.arithmetic_nodes > 1, false}),
        stepwise_(run, {run.profile, Latitude::unspecified, run.arithmetic_nodes > 1, true}),
        lenient_(run, {run.profile, Latitude::conventions, run.arithmetic_nodes > 1, true}) {}

  Verdict judge() {
    for (size_t output = 0; output < run_.outputs.size(); ++output) {
      if (!strict_.has_type_of(output)) return wrong_shape(output);
    }
    verdict_.budget = 0;
    for (size_t output = 0; output < run_.outputs.size(); ++output) judge_output(output);
    conclude();
    if (verdict_.outcome != Outcome::fail) judge_aggregate();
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
      verdict.outcome = strict_.lost_track() ? Outcome::inconclusive : Outcome::differs;
      verdict.reason += ", but the shape rests on a value that a plugin may get otherwise";
    }
    return verdict;
  }

  void judge_output(size_t output) {
    const Ball& ball = strict_.ball(output);
    const Acceptance& strict = strict_.acceptance(output);
    const double typical = is_real(ball.type) ? root_mean_square(ball.center) : unbounded;
    const Tensor& actual = run_.outputs[output];
    const bool has_reference =
        !run_.reference.empty() && run_.reference[output].shape() == actual.shape();
    for (int64_t i = 0; i < actual.size(); ++i) {
      if (std::isnan(strict.radius(i))) {
        ++verdict_.unspecified;
        continue;
      }
      ++verdict_.compared;
      if (strict.is_nearest(i) ||
          (has_reference && same_element(run_.reference[output], actual, i)))
        continue;
      Witness witness = judge_element(output, i, typical);
      verdict_.differing += witness.outcome == Outcome::differs ? 1 : 0;
      verdict_.failing += witness.outcome == Outcome::fail ? 1 : 0;
      if (witness.outcome == Outcome::pass)
        verdict_.budget = std::max(verdict_.budget.value_or(0), witness.weight.first);
      if (std::pair(rank(witness.outcome), witness.weight) >
          std::pair(rank(worst_.outcome), worst_.weight))
        worst_ = witness;
    }
  }

  /// A departure that was seen says more than a bound that could not see.
  static int rank(Outcome outcome) { return std::array{0, 2, 1, 3}[static_cast<size_t>(outcome)]; }

  Witness judge_element(size_t output, int64_t i, double typical) {
    const Acceptance* bound = &strict_.acceptance(output);
    if (!bound->accepts(i) && stepwise_.has_type_of(output) &&
        stepwise_.acceptance(output).accepts(i)) {
      bound = &stepwise_.acceptance(output);
    }
    const double excess = bound->excess(i);
    Witness witness{
        Outcome::pass, {excess == 0 ? 0 : excess / bound->radius(i), excess}, output, i};
    if (bound->accepts(i)) {
      witness.convention = convention_within_bound(output, *bound, i);
      const bool is_blind = bound->radius(i) > 0 && bound->radius(i) >= typical;
      if (is_blind || strict_.lost_track()) witness.outcome = Outcome::inconclusive;
      if (!std::isfinite(witness.weight.first)) witness.weight.first = 0;
    } else if (strict_.lost_track()) {
      witness.outcome = Outcome::inconclusive;
    } else if (is_flushed(output, *bound, i) && run_.profile.may_flush_subnormals) {
      witness.weight = {0, 0};
    } else {
      witness.convention = convention_beyond_bound(output, *bound, i);
      witness.outcome = Outcome::fail;
    }
    if (!witness.convention.empty()) witness.outcome = Outcome::differs;
    return witness;
  }

  bool is_flushed(size_t output, const Acceptance& bound, int64_t i) const {
    const ElementType type = run_.outputs[output].type();
    return is_float(type) && bound.actual(i) == 0 &&
           std::abs(bound.center(i)) - bound.radius(i) < least_normal(type);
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
    if (is_flushed(output, bound, i)) return "subnormals are kept";
    const double half_range = traits(compute_type(run_.outputs[output].type())).largest / 2;
    const double y = bound.actual(i);
    const Accuracy accuracy = run_.source(output).op.type().accuracy;
    const bool has_steps = run_.arithmetic_nodes > 1 || accuracy >= Accuracy::function;
    if (has_steps && std::isinf(y) && std::copysign(1, y) * bound.center(i) > half_range) {
      return "only a result beyond the type overflows";
    }
    const bool is_open = lenient_.lost_track() ||
                         (lenient_.has_type_of(output) && lenient_.acceptance(output).accepts(i));
    return is_open ? "see the edge cases on the op's page" : "";
  }

  void conclude() {
    verdict_.outcome = worst_.outcome;
    const int64_t total = verdict_.compared;
    switch (worst_.outcome) {
      case Outcome::pass:
        verdict_.reason =
            worst_.weight.first < 0
                ? fmt::format("all {} elements are as the reference gives them", total)
                : fmt::format(
                      "all {} elements are within their bounds, and use at most {:.1f}% of them",
                      total, 100 * verdict_.budget.value_or(0));
        return;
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

  /// The operands of the one sum that gives the one output, if the aggregate test suits them.
  std::optional<Balls> lone_sum_operands() const {
    if (run_.outputs.size() != 1 || run_.arithmetic_nodes != 1 || run_.sums != 1 ||
        run_.reference.empty())
      return std::nullopt;
    const Node& node = run_.source(0);
    if (node.op.type().terms == nullptr || !is_float(run_.outputs[0].type())) return std::nullopt;
    Balls operands;
    for (const Tensor& tensor : evaluate(run_.model, run_.inputs, node.inputs)) {
      const Ball& ball = operands.emplace_back(exactly(tensor));
      const bool fits = run_.profile.storage == ElementType::f32 || !is_float(ball.type) ||
                        std::ranges::equal(doubles(ball.center),
                                           doubles(rounded(ball.center, run_.profile.storage)));
      if (!fits) return std::nullopt;
    }
    return operands;
  }

  void judge_aggregate() {
    const std::optional<Balls> operands =
        run_.outputs[0].size() >= least_aggregate_outputs ? lone_sum_operands() : std::nullopt;
    if (!operands) return;
    const Application sum(run_.source(0).op, *operands);
    const Ball& ball = strict_.ball(0);
    if (sum.terms() * unit_roundoff(compute_type(ball.type)) > most_aggregate_roundoff) return;

    const Acceptance& strict = strict_.acceptance(0);
    Tensor shares = typical_sum_error(sum, ball);
    const double floor = least_normal(ball.type);
    int64_t worst = 0;
    auto* share = shares.data<double>();
    for (int64_t i = 0; i < shares.size(); ++i) {
      const bool counts = std::isfinite(strict.radius(i)) && strict.accepts(i);
      share[i] = counts ? strict.excess(i) / (share[i] + floor) : anything;
      if (share[i] > share[worst] || std::isnan(share[worst])) worst = i;
    }
    const double score = root_mean_square(shares);
    verdict_.aggregate = score;
    if (score <= 1) return;
    verdict_.outcome = run_.data == Data::random ? Outcome::fail : Outcome::inconclusive;
    verdict_.reason = fmt::format(
        "each element is within its bound, but together the errors are {:.3g} times what rounding "
        "explains{}",
        score, run_.data == Data::random ? "" : "; only random inputs can confirm that");
    verdict_.worst =
        run_.finding(0, worst, ball, strict.radius(worst), "the aggregate error of a sum");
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
