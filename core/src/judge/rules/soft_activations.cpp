// Smooth relatives of ReLU, and cheap stand-ins for the sigmoid and tanh.

#include <algorithm>

#include "src/judge/class_errors.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// A plugin's error in e^x - 1 is multiplied by that term's factor.
Tensor exponential_unit_error(const Application& op, const Ball& result, double factor) {
  return function_error(op, result, std::isfinite(factor) ? std::max(std::abs(factor), 1.0) : 1);
}

Tensor elu_error(const Application& op, const Ball& result) {
  return exponential_unit_error(op, result, op.op().get<double>("alpha"));
}

double parameter(const Application& op, size_t index) { return doubles(op.in()[index].center)[0]; }

Tensor selu_error(const Application& op, const Ball& result) {
  return exponential_unit_error(op, result, parameter(op, 1) * parameter(op, 2));
}

/// The class traces a free `alpha` through a positive x, which does not read it.
bool carry_selu(const Application& op, Balls& out) {
  const bool is_known = carry_by_class(op, out);
  if (any_radius(op.in()[1], is_free)) {
    free_where(out[0], map([](double x, double radius) { return !(x > radius); }, op.in()[0].center,
                           op.in()[0].radius_or_zeros()));
  }
  return is_known;
}

/// Plugins may multiply the two factors first, and may add the two branches rather than pick one.
void open_extreme_factors(const Application& op, Balls& out) {
  if (!(std::abs(parameter(op, 1) * parameter(op, 2)) <= traits(op.compute_type()).largest)) {
    free_all(out[0]);
  }
}

/// The specification lets a plugin give x itself where that is within 10^-6.
Tensor softplus_error(const Application& op, const Ball& result) {
  const auto with_threshold = [](double error, double x, double y) {
    return y - x <= 1e-6 ? error + (y - x) : error;
  };
  return map(with_threshold, function_error(op, result), op.in()[0].center, result.center);
}

/// Infinity over infinity, and a divisor whose reciprocal is no normal f32.
void open_softsign(const Application& op, Balls& out) {
  const double limit =
      op.compute_type() == ElementType::f64 ? traits(ElementType::f64).largest : 0x1p126;
  free_where(out[0], map([&](double x) { return std::abs(x) > limit; }, op.in()[0].center));
}

/// The formula ends in a minimum and a maximum, which may drop a NaN.
void open_clamped_nans(const Application& /*op*/, Balls& out) {
  free_where(out[0], nans_of(out[0].center));
}

}  // namespace

RuleTable soft_activations_rules() {
  return {
      {"Elu", {.own_error = elu_error}},
      {"HardSigmoid", {.open_conventions = open_clamped_nans}},
      {"HSigmoid", {.open_conventions = open_clamped_nans}},
      {"Mish", {.open_conventions = open_infinite_arguments}},
      {"Selu",
       {.carry = carry_selu, .own_error = selu_error, .open_conventions = open_extreme_factors}},
      {"SoftPlus", {.own_error = softplus_error}},
      {"SoftSign", {.open_conventions = open_softsign}},
  };
}

}  // namespace opref::judge
