// Reductions that are no plain sums.

#include <algorithm>

#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

void open_empty(const Application& op, Balls& out) {
  if (op.in()[0].center.size() == 0) free_all(out[0]);
}

bool carry_factors(const Application& product, Balls& out) {
  if (!is_real(out[0].type) || !has_exact_controls(product)) return carry_by_class(product, out);
  set_spread(product, product_spread(product), out);
  return true;
}

double terms_of(const Application& op, const Ball& result) {
  return static_cast<double>(op.in()[0].center.size()) /
         static_cast<double>(std::max<int64_t>(result.center.size(), 1));
}

/// A product rounds once for each factor.
Tensor product_error(const Application& op, const Ball& result) {
  const ElementType compute = op.compute_type();
  const double growth = std::expm1(terms_of(op, result) * 2 * unit_roundoff(compute));
  return map([&](double y) { return growth * std::abs(y) + least_normal(compute); }, result.center);
}

/// Partial products may overflow or underflow where the whole does not.
void open_partial_products(const Application& product, Balls& out) {
  if (!is_real(out[0].type)) return;
  const ElementType compute = product.compute_type();
  const Tensor most =
      product.on_data([](double x) { return std::isfinite(x) ? std::max(std::abs(x), 1.0) : 1; });
  const Tensor least =
      product.on_data([](double x) { return x != 0 ? std::fmin(std::abs(x), 1) : 1; });
  const double floor = least_normal(compute);
  // What an underflow loses, the large factors multiply. With an infinite one, it gives NaN.
  const auto lost = [&](double low, double high) { return low < floor ? floor * high : 0; };
  const auto is_open = [&](double y, double low, double high) {
    return high > traits(compute).largest || (low < floor && std::isinf(y));
  };
  widen_by(out[0], map(lost, least, most));
  free_where(out[0], map(is_open, out[0].center, least, most));
}

/// A norm moves by at most the norm of what its terms move by.
bool carry_norm(const Application& norm, Balls& out) {
  if (!is_real(out[0].type) || !has_exact_controls(norm)) return carry_by_class(norm, out);
  const auto radii = [](const Ball& ball, size_t /*index*/) { return finite_radius(ball); };
  set_spread(norm, norm.with_data(radii)[0], out);
  return true;
}

/// The root halves the relative error of the squares and their sum, each of which may be stored.
Tensor norm_error(const Application& op, const Ball& result) {
  const ElementType compute = op.compute_type();
  const double summed = unit_roundoff(op.profile().accumulator_type(result.type));
  const double stored = std::max({unit_roundoff(compute), unit_roundoff(result.type),
                                  unit_roundoff(op.profile().stored_as(result.type))});
  const double growth = std::expm1((terms_of(op, result) + 2) * summed) + stored;
  constexpr double root_ulps = 3;
  return map([&](double y) { return y == 0 ? 0 : growth * y + root_ulps * ulp(compute, y); },
             result.center);
}

/// The squares may overflow or underflow where the norm does not.
void open_squares(const Application& norm, Balls& out) {
  Ball& y = out[0];
  if (!is_real(y.type)) {
    open_integer_fractions(norm, out);
    const Tensor roots = norm.on_data([](double x) { return x; });
    return free_where(y,
                      outside_type(map([](double r) { return std::round(r * r); }, roots), y.type));
  }
  const ElementType compute = norm.compute_type();
  const double largest = std::sqrt(traits(compute).largest / 2);
  const double lost = std::sqrt(terms_of(norm, y) * least_normal(compute));
  widen_by(y, map([&](double r) { return r > lost ? lost * (lost / r) : r; }, y.center));
  free_where(y, map([&](double r) { return std::isfinite(r) && r > largest; }, y.center));
}

Summation running_sums(const Application& sum) {
  return {.counts = sum.on_data([](double /*x*/) { return 1.0; })};
}

}  // namespace

RuleTable reductions_rules() {
  return {
      {"CumSum", {.summation = running_sums}},
      {"ReduceL2",
       {.carry = carry_norm, .own_error = norm_error, .open_conventions = open_squares}},
      {"ReduceMax", {.open_unspecified = open_empty}},
      {"ReduceMin", {.open_unspecified = open_empty}},
      {"ReduceProd",
       {.carry = carry_factors,
        .own_error = product_error,
        .open_conventions = open_partial_products}},
  };
}

}  // namespace opref::judge
