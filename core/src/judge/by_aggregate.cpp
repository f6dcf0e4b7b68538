// A sum's bound is a worst case, in which a small bias hides. The size of all its errors together
// shows it.

#include <algorithm>

#include "opref/runtime/evaluate.h"
#include "src/judge/acceptance.h"
#include "src/judge/class_errors.h"
#include "src/judge/rules.h"
#include "src/judge/run.h"

namespace opref::judge {
namespace {

constexpr int64_t least_outputs = 100;
/// The running sums of one line share their errors, so they count as one sample.
constexpr double least_lines = 8;
constexpr double most_total_roundoff = 0.3;

bool is_lone_sum(const Run& run) {
  if (run.outputs.size() != 1 || run.arithmetic_nodes != 1 || run.reference.empty()) return false;
  const Accuracy accuracy = run.source(0).op.accuracy();
  return (accuracy == Accuracy::sum || accuracy == Accuracy::mean) &&
         is_float(run.outputs[0].type());
}

bool fits(const Ball& operand, const Profile& profile) {
  return !is_float(operand.type) ||
         std::ranges::equal(doubles(operand.center),
                            doubles(rounded(operand.center, profile.stored_as(operand.type))),
                            [](double a, double b) { return a == b || std::isnan(a); });
}

}  // namespace

void judge_aggregate(const Run& run, const Ball& result, Verdict& verdict) {
  if (!is_lone_sum(run) || result.center.size() < least_outputs) return;
  Balls operands;
  for (const Tensor& tensor : evaluate(run.model, run.inputs, run.source(0).inputs)) {
    if (!fits(operands.emplace_back(exactly(tensor)), run.profile)) return;
  }
  const Application sum(run.source(0).op, operands, run.profile);
  if (sum.terms() * unit_roundoff(sum.compute_type()) > most_total_roundoff) return;
  const bool is_running = static_cast<bool>(summation_of(sum).counts);
  if (is_running && static_cast<double>(result.center.size()) < least_lines * sum.terms()) return;

  const Acceptance bound(result, run.outputs[0], run.profile);
  const double floor = 2 * sum.terms() * least_normal(sum.compute_type());
  Tensor shares = typical_sum_error(sum, result);
  auto* share = shares.data<double>();
  int64_t worst = 0;
  for (int64_t i = 0; i < shares.size(); ++i) {
    const bool counts = std::isfinite(bound.radius(i)) && bound.accepts(i);
    share[i] = counts ? bound.excess(i) / (share[i] + floor) : anything;
    if (share[i] > share[worst] || std::isnan(share[worst])) worst = i;
  }
  const double score = root_mean_square(shares);
  verdict.aggregate = score;
  if (score <= 1) return;

  const bool is_confirmed = run.data == Data::random;
  verdict.outcome = is_confirmed ? Outcome::fail : Outcome::inconclusive;
  verdict.reason = fmt::format(
      "each element is within its bound, but together the errors are {:.3g} times what rounding "
      "explains{}",
      score, is_confirmed ? "" : "; only random inputs can confirm that");
  verdict.worst =
      run.finding(0, worst, result, bound.radius(worst), "the aggregate error of a sum");
}

}  // namespace opref::judge
