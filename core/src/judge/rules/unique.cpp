// Unique.

#include <algorithm>
#include <set>

#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// Whether the radii could part two equal elements, or join or exchange two others.
bool has_close_elements(const Ball& data) {
  const Tensor centers = widened(data.center);
  std::vector<std::pair<double, double>> balls;
  for (int64_t i = 0; i < centers.size(); ++i) {
    const double radius = doubles(data.radius)[i];
    if (!std::isfinite(radius)) return true;
    if (!std::isnan(doubles(centers)[i])) balls.emplace_back(doubles(centers)[i], radius);
  }
  std::ranges::sort(balls);
  const auto are_close = [](const auto& a, const auto& b) {
    return a.second + b.second > 0 && b.first - a.first <= a.second + b.second;
  };
  return std::ranges::adjacent_find(balls, are_close) != balls.end();
}

bool carry_distinct(const Application& op, Balls& out) {
  const Ball& data = op.in()[0];
  if (!has_exact_controls(op)) return false;
  if (!is_in_doubt(data)) return true;
  const bool has_axis = op.in().size() > 1;
  const Tensors in{has_axis ? data.radius : data.radius.reshaped({data.radius.size()}),
                   out[1].center, has_axis ? op.in()[1].center : integers({0}).center};
  out[0].radius = make_op("Gather-8").evaluate(in)[0];
  return data.type != ElementType::string && !has_close_elements(data);
}

std::set<double> numbers_in(const Tensor& tensor) {
  std::set<double> numbers;
  for (const double x : to_vector<double>(tensor)) {
    if (!std::isnan(x)) numbers.insert(x);
  }
  return numbers;
}

/// However a plugin counts and places NaN, it must keep every number and add none.
Reading read_nans(const Op& /*op*/, Inputs in, Inputs out) {
  const auto is_nan = [](double x) { return std::isnan(x); };
  if (!is_real(in[0].type()) || std::ranges::none_of(to_vector<double>(in[0]), is_nan)) return {};
  if (out[0] && numbers_in(out[0]) != numbers_in(in[0])) return {};
  return {"all NaNs are one value, above the numbers", static_cast<bool>(out[0])};
}

}  // namespace

RuleTable unique_rules() { return {{"Unique", {.carry = carry_distinct, .reading = read_nans}}}; }

}  // namespace opref::judge
