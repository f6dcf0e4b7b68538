// Convolutions and pools.

#include <algorithm>

#include "src/judge/edges.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// The divisor is open where `ceil` pushed a window past the padding.
void open_overhang(const Application& pool, Balls& results) {
  Ball& out = results[0];
  if (pool.op().get<bool>("exclude-pad")) return;
  Attributes attributes = pool.op().attributes();
  std::ranges::find(attributes, "rounding_type", &Attributes::value_type::first)->second = "floor";
  Shape whole(out.shape().size(), 0);
  try {
    whole = Op(pool.op().type(), attributes).infer(operands_of(pool.in()))[0].shape.to_shape();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): no window fits, so all overhang.
  }
  if (whole == out.shape()) return;
  Tensor mask = filled(out.shape(), 0);
  for (int64_t i = 0; i < mask.size(); ++i) {
    mask.data<double>()[i] =
        std::ranges::equal(coordinates(i, out.shape()), whole, std::less{}) ? 0 : 1;
  }
  free_where(out, mask);
}

/// An adaptive window is empty only if the data is.
void open_empty_windows(const Application& pool, Balls& results) {
  if (pool.in()[0].center.size() > 0) return;
  for (Ball& out : results) free_all(out);
}

}  // namespace

RuleTable windows_rules() {
  return {
      {"AdaptiveMaxPool", {.open_unspecified = open_empty_windows, .open_conventions = open_ties}},
      {"AvgPool", {.open_unspecified = open_overhang}},
      {"Convolution", {.open_conventions = open_infinite_taps}},
      {"GroupConvolution", {.open_conventions = open_infinite_taps}},
      {"MaxPool-8", {.open_conventions = open_ties}},
      {"MaxPool-14", {.open_conventions = open_ties}},
  };
}

}  // namespace opref::judge
