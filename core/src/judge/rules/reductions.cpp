// Reductions that are no sums.

#include <algorithm>

#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

void open_empty(const Application& op, Balls& out) {
  if (op.in()[0].center.size() == 0) free_where(out[0], filled(out[0].shape(), 1));
}

bool carry_factors(const Application& product, Balls& out) {
  if (!is_real(out[0].type) || !has_exact_controls(product)) return carry_by_class(product, out);
  set_spread(product, product_spread(product), out);
  return true;
}

/// A product rounds once for each factor.
Tensor product_error(const Application& op, const Ball& result) {
  const ElementType compute = op.compute_type();
  const int64_t factors = op.in()[0].center.size() / std::max<int64_t>(result.center.size(), 1);
  const double growth = std::expm1(static_cast<double>(factors) * 2 * unit_roundoff(compute));
  return map([&](double y) { return growth * std::abs(y) + least_normal(compute); }, result.center);
}

/// Partial products may overflow or underflow where the whole does not.
void open_partial_products(const Application& product, Balls& out) {
  if (!is_real(out[0].type)) return;
  const ElementType compute = product.compute_type();
  const auto leaves_range = [&](double most, double least) {
    return most > traits(compute).largest || least < least_normal(compute);
  };
  free_where(out[0],
             map(leaves_range, product.on_data([](double x) {
               return std::isfinite(x) ? std::max(std::abs(x), 1.0) : 1;
             }),
                 product.on_data([](double x) { return x != 0 ? std::fmin(std::abs(x), 1) : 1; })));
}

}  // namespace

RuleTable reductions_rules() {
  return {
      {"ReduceMax", {.open_unspecified = open_empty}},
      {"ReduceMin", {.open_unspecified = open_empty}},
      {"ReduceProd",
       {.carry = carry_factors,
        .own_error = product_error,
        .open_conventions = open_partial_products}},
  };
}

}  // namespace opref::judge
