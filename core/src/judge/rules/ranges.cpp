// Range.

#include <algorithm>

#include "opref/reference/codec.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// Whether each element i is nearer to `start + i * step` than `distance`.
bool follows(const Tensor& values, double start, double step, double distance) {
  for (int64_t i = 0; i < values.size(); ++i) {
    const double exact = start + static_cast<double>(i) * step;
    if (!(std::abs(element<double>(values, i) - exact) < distance)) return false;
  }
  return true;
}

Reading range(const Op& op, Inputs in, Inputs out) {
  const auto start = element<double>(in[0], 0);
  const auto stop = element<double>(in[1], 0);
  const auto step = element<double>(in[2], 0);
  const bool is_whole = std::ranges::all_of(std::array{start, stop, step},
                                            [](double x) { return x == std::trunc(x); });
  const ElementType type =
      op.name() == "Range-1" ? in[0].type() : op.get<ElementType>("output_type");
  const double count = (stop - start) / step;
  const double surplus = static_cast<double>(out[0].size()) - std::max(std::ceil(count), 0.0);
  if (is_integer(type)) {
    if (!is_whole) {
      const bool is_counted_first = surplus == 0 && follows(out[0], start, step, 1);
      return {"fractions are dropped before an integer range is counted", is_counted_first};
    }
    const auto [least, most] = std::minmax(start, stop);
    const bool fits = least >= static_cast<double>(lowest_integer(type)) &&
                      most <= static_cast<double>(highest_integer(type));
    return {fits ? "" : "integers that do not fit wrap"};
  }
  const double doubt = 4 * unit_roundoff(ElementType::f32) * std::abs(count);
  const bool is_close = !is_whole && std::abs(count - std::round(count)) <= doubt;
  const bool is_one_off =
      std::abs(surplus) == 1 && follows(out[0], start, step, std::abs(step) / 2);
  return {is_close && is_one_off ? "the count comes from the quotient in f64" : "", true};
}

/// Any doubt about the inputs is one about the length.
bool carry_limits(const Application& op, Balls& /*out*/) {
  return std::ranges::none_of(op.in(), is_in_doubt);
}

/// A running sum rounds once for each step.
Tensor running_error(const Application& op, const Ball& result) {
  const double u = 2 * unit_roundoff(op.compute_type());
  const double start = std::abs(element<double>(op.in()[0].center, 0));
  double steps = 0;
  return map([&](double y) { return ++steps * u * (start + std::abs(y)); }, result.center);
}

}  // namespace

RuleTable ranges_rules() {
  return {{"Range", {.carry = carry_limits, .own_error = running_error, .reading = range}}};
}

}  // namespace opref::judge
