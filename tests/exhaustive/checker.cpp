#include "exhaustive/checker.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "opref/reference/codec.h"

namespace opref::exhaustive {
namespace {

/// The relative error that an estimate may have. A cubic must be 8 times nearer at its probes.
constexpr double estimate_error = 0x1p-40;

/// The places in a run that a cubic passes through, and those between them, where it strays most.
/// They have no common stride, which a periodic function or a staircase could share.
constexpr std::array nodes{0, 65, 190, 255};
constexpr std::array probes{27, 128, 229};

bool is_same(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
}

/// Zero if all that lies within the estimate's error rounds to the bits of `y`.
uint32_t doubt(double estimate, float y) {
  const auto misses = [&](double factor) {
    return std::bit_cast<uint32_t>(static_cast<float>(estimate * factor)) ^
           std::bit_cast<uint32_t>(y);
  };
  return misses(1 - estimate_error) | misses(1 + estimate_error);
}

}  // namespace

Checker::Checker(const Oracle& oracle, ElementType type)
    : oracle_(&oracle), type_(type), parameters_(oracle.parameters_in(type)) {}

double Checker::expected(double x) const {
  const auto rounded = [&](double value) -> double {
    return type_ == ElementType::f32 ? static_cast<float>(value) : round_to(type_, value);
  };
  const double near = oracle_->in_double(x, parameters_);
  const double inner = rounded(near * (1 - library_error));
  if (is_same(inner, rounded(near * (1 + library_error)))) return inner;
  return rounded(oracle_->in_mpfr(x, parameters_).to_odd());
}

bool Checker::is_right(double x, double y) const { return is_same(expected(x), y); }

std::vector<int64_t> Checker::check(const Tensor& x, const Tensor& y) const {
  const std::vector<double> arguments = to_vector<double>(x);
  const std::vector<double> results = to_vector<double>(y);
  std::vector<int64_t> wrong;
  for (int64_t i = 0; i < x.size(); ++i) {
    if (!is_right(arguments[i], results[i])) wrong.push_back(i);
  }
  return wrong;
}

/// A run spans 2^-15 of its values, and most functions are a cubic over so little.
bool Checker::interpolate(const float* x, Run& estimate) const {
  const auto at = [&](int place) { return oracle_->in_double(x[place], parameters_); };
  std::array<double, nodes.size()> terms{};
  std::ranges::transform(nodes, terms.begin(), at);
  const auto is_first = [&](double value) { return is_same(value, terms[0]); };
  if (std::ranges::all_of(terms, is_first)) {
    estimate.fill(std::isnan(terms[0]) ? NAN : terms[0]);
    return std::ranges::all_of(probes, is_first, at);
  }
  // Near zero, a small error is no small share.
  const auto is_like_first = [&](double value) { return std::abs(value / terms[0] - 1) < 0.25; };
  if (!std::ranges::all_of(terms, is_like_first)) return false;

  for (size_t order = 1; order < nodes.size(); ++order) {  // Newton's divided differences.
    for (size_t i = nodes.size() - 1; i >= order; --i) {
      terms[i] = (terms[i] - terms[i - 1]) / (nodes[i] - nodes[i - order]);
    }
  }
  for (int i = 0; i < run_length; ++i) {
    const double t = i;
    estimate[i] =
        terms[0] + t * (terms[1] + (t - nodes[1]) * (terms[2] + (t - nodes[2]) * terms[3]));
  }
  return std::ranges::all_of(probes, [&](int place) {
    return std::abs(estimate[place] / at(place) - 1) < estimate_error / 8;
  });
}

/// A periodic function of large angles is no cubic, but the angles rise in equal steps.
bool Checker::rotate(const float* x, Run& estimate) {
  if (oracle_->details.from_circle == nullptr || !std::isfinite(x[0])) return false;
  const double first = x[0];
  if (const double spacing = x[1] - first; spacing != spacing_) {
    spacing_ = spacing;
    for (int i = 0; i < run_length; ++i) {
      sines_[i] = std::sin(i * spacing);
      cosines_[i] = std::cos(i * spacing);
    }
  }
  const double first_sine = std::sin(first);
  const double first_cosine = std::cos(first);
  for (int i = 0; i < run_length; ++i) {
    const double sine = first_sine * cosines_[i] + first_cosine * sines_[i];
    const double cosine = first_cosine * cosines_[i] - first_sine * sines_[i];
    // Each is within 2^-50, which is too large a share of a small one.
    const bool is_reliable = std::abs(sine * cosine) > 0x1p-9;
    estimate[i] = is_reliable ? oracle_->details.from_circle(sine, cosine)
                              : oracle_->in_double(x[i], parameters_);
  }
  return true;
}

std::vector<int64_t> Checker::check_runs(const Tensor& x, const Tensor& y) {
  std::vector<int64_t> wrong;
  Run estimate{};
  for (int64_t first = 0; first < x.size(); first += run_length) {
    const float* arguments = x.data<float>() + first;
    const float* results = y.data<float>() + first;
    const bool is_estimated = interpolate(arguments, estimate) || rotate(arguments, estimate);
    uint32_t any_doubt = is_estimated ? 0 : 1;
    for (int i = 0; i < run_length; ++i) any_doubt |= doubt(estimate[i], results[i]);
    if (any_doubt == 0) continue;
    for (int i = 0; i < run_length; ++i) {
      if (is_estimated && doubt(estimate[i], results[i]) == 0) continue;
      if (!is_right(arguments[i], results[i])) wrong.push_back(first + i);
    }
  }
  return wrong;
}

}  // namespace opref::exhaustive
