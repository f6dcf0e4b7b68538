// Scatters, and Col2Im. A scatter's accuracy class follows its reduction.

#include <algorithm>

#include "src/judge/class_errors.h"
#include "src/judge/collisions.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

std::string reduction_of(const Op& op) {
  return op.accuracy() == Accuracy::movement ? "none" : op.get<std::string>("reduction");
}

Op plain_sum(const Op& op) {
  Attributes attributes = op.attributes();
  std::ranges::find(attributes, "reduction", &Attributes::value_type::first)->second = "sum";
  return {op.type(), attributes};
}

/// The scatter that only adds the same terms.
Application adding(const Application& op) { return {plain_sum(op.op()), op.in(), op.profile()}; }

Summation scattered_sums(const Application& op) { return {.plain = plain_sum(op.op())}; }

void open_scatter_indices(const Op& op, Balls& in) {
  const bool may_be_negative = !op.name().ends_with("-3");
  if (family(op) == "ScatterNDUpdate") return open_tuples(in[0], 0, may_be_negative, in[1]);
  if (in.size() < 4 || in[3].center.size() != 1) return;  // Inference reports it.
  open_indices(in[0], element<int64_t>(in[3].center, 0), may_be_negative, in[1]);
}

bool carry_scatter(const Application& op, Balls& out) {
  if (!has_exact_controls(op)) {
    // An update may land anywhere.
    const bool is_open = any_radius(op.in()[1], is_free);
    out[0].radius = filled(out[0].shape(), is_open ? anything : unbounded);
    return true;
  }
  const std::string reduction = reduction_of(op.op());
  if (!is_real(out[0].type) || (reduction != "sub" && reduction != "prod")) {
    return carry_by_class(op, out);
  }
  set_spread(op, product_spread(reduction == "sub" ? adding(op) : op), out);
  return true;
}

/// The sum of absolute terms up to which no partial sum rounds; 0 if the terms are not exact.
double exact_limit(const Application& op) {
  const Ball& data = op.in()[0];
  const Ball& updates = op.in()[2];
  const ElementType compute = op.compute_type();
  const double least = std::min(grain(data.center), grain(updates.center));
  if (data.radius || updates.radius || least < least_normal(compute)) return 0;
  return std::min(least / unit_roundoff(compute), traits(compute).largest);
}

/// Each element has its own number of terms. With just one, it is a copy.
Tensor scatter_error(const Application& op, const Ball& result) {
  const Accuracy accuracy = op.op().accuracy();
  if (accuracy == Accuracy::movement || accuracy == Accuracy::selection) {
    return filled(result.shape(), 0);
  }
  const Application sum = adding(op);
  const Tensor counts = sum.on_data([](double /*x*/) { return 1.0; });
  const ElementType compute = op.compute_type();
  const double u = op.roundoff();
  const double flushed = flushing_limit(op.profile(), compute);
  const auto rounding = [&](double count, double size) {
    return std::expm1(count * std::log1p(u)) * size + least_normal(compute) + count * flushed;
  };
  if (accuracy == Accuracy::composite) {
    return map([&](double y, double count) { return count > 1 ? rounding(count, std::abs(y)) : 0; },
               result.center, counts);
  }

  const Tensor sizes = on_largest_sizes(sum);
  const bool is_mean = reduction_of(op.op()) == "mean";
  const double limit = exact_limit(op);
  const auto bound = [&](double y, double count, double size) {
    if (count <= 1) return 0.0;
    const double error = size > limit ? rounding(count, size) : 0;
    return is_mean ? error / count + division_ulps * ulp(compute, y) : error;
  };
  return map(bound, result.center, counts, sizes);
}

void open_replacements(const Application& op, Balls& out) {
  if (op.op().accuracy() == Accuracy::movement && has_exact_controls(op)) {
    open_collisions(op, out[0]);
  }
}

/// The class of sums cannot see the partial results of these reductions.
void open_partial_results(const Application& op, Balls& out) {
  const std::string reduction = reduction_of(op.op());
  if (reduction == "prod") return rules_for(make_op("ReduceProd-1")).open_conventions(op, out);
  if (reduction != "mean" && !(reduction == "sub" && is_real(out[0].type))) return;
  const Application sum = adding(op);
  Balls sums = sum.centers();
  open_outputs(sum, Latitude::conventions, sums);
  free_where(out[0], nans_of(sums[0].radius_or_zeros()));
}

}  // namespace

RuleTable scatters_rules() {
  constexpr Rules scatter{.jumps = Jumps::by_choice,
                          .works_in_place = true,
                          .summation = scattered_sums,
                          .open_inputs = open_scatter_indices,
                          .carry = carry_scatter,
                          .own_error = scatter_error,
                          .open_unspecified = open_replacements,
                          .open_conventions = open_partial_results};
  return {
      {"Col2Im", {.works_in_place = true}},
      {"ScatterElementsUpdate", scatter},
      {"ScatterNDUpdate", scatter},
      {"ScatterUpdate", scatter},
  };
}

}  // namespace opref::judge
