// The element-wise functions against long double, on far more values than the pages' cases.

#include "opref/reference/function.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <numeric>

#include "opref/reference/activation.h"
#include "simd/formulas/activations.h"
#include "simd/formulas/functions.h"
#include "simd/levels.h"
#include "simd/loops.h"
#include "support.h"

namespace opref {
namespace {

using Long = long double;

/// A gate's argument below this is raised to it on quick vectors.
constexpr double least_gate_argument = 0x1p-36;

/// The exact result is `value`, or lies just to one `side` of it.
struct Truth {
  Long value;
  int side = 0;
};

struct Function {
  std::string name;
  void (*kernel)(const Tensor&, Tensor&);
  Truth (*oracle)(Long);
  const simd::FormulaLoops* loops;  ///< Its second argument, if it has one, is `second`.
  double second = 0;
};

Long logistic(Long x) { return 1 / (1 + std::exp(-x)); }
Long ramp(Long x) { return std::clamp<Long>(x + 3, 0, 6); }

/// x * gate. Where long double cannot tell the gate from 1/2, the result is just above x / 2.
Truth gated(Long x, Long gate) {
  if (gate == 0) return {-0.0L};
  return x != 0 && std::abs(x) < 0x1p-45L ? Truth{x / 2, 1} : Truth{x * gate};
}

template <int numerator, int denominator = 1>
Function power_of() {
  static constexpr double exponent = static_cast<double>(numerator) / denominator;
  return {fmt::format("power {}", exponent),
          [](const Tensor& x, Tensor& y) {
            reference::power(x, make_tensor(x.type(), {}, {exponent}), y);
          },
          [](Long x) { return Truth{std::pow(x, Long{exponent})}; },
          &simd::formula_loops<formula::Power>(), exponent};
}

std::vector<Function> functions() {
  using namespace formula;
  return {
      {"exp", reference::exp, [](Long x) { return Truth{std::exp(x)}; },
       &simd::formula_loops<Exp>()},
      {"log", reference::log, [](Long x) { return Truth{std::log(x)}; },
       &simd::formula_loops<Log>()},
      {"tanh", reference::tanh, [](Long x) { return Truth{std::tanh(x)}; },
       &simd::formula_loops<Tanh>()},
      {"erf", reference::erf, [](Long x) { return Truth{std::erf(x)}; },
       &simd::formula_loops<Erf>()},
      {"sqrt", reference::sqrt, [](Long x) { return Truth{std::sqrt(x)}; },
       &simd::formula_loops<Sqrt>()},
      {"sigmoid", reference::sigmoid, [](Long x) { return Truth{logistic(x)}; },
       &simd::formula_loops<Sigmoid>()},
      {"hsigmoid", reference::hsigmoid, [](Long x) { return Truth{ramp(x) / 6}; },
       &simd::formula_loops<HSigmoid>()},
      {"hswish", reference::hswish,
       [](Long x) {
         return x > -3 && std::abs(x) > 0x1p-45L ? Truth{x * ramp(x) / 6} : gated(x, ramp(x) / 6);
       },
       &simd::formula_loops<HSwish>()},
      {"swish", [](const Tensor& x, Tensor& y) { reference::swish(x, 1, y); },
       [](Long x) { return gated(x, logistic(x)); }, &simd::formula_loops<Swish>(), 1},
      {"gelu_erf", reference::gelu_erf,
       [](Long x) { return gated(x, std::erfc(-x / std::numbers::sqrt2_v<Long>) / 2); },
       &simd::formula_loops<GeluErf>()},
      {"gelu_tanh", reference::gelu_tanh,
       [](Long x) {
         return gated(
             x, logistic(std::sqrt(8 / std::numbers::pi_v<Long>) * (x + 0.044715L * x * x * x)));
       },
       &simd::formula_loops<GeluTanh>()},
      power_of<2>(),
      power_of<3>(),
      power_of<-1>(),
      power_of<5>(),
      power_of<1, 2>(),
      power_of<3, 2>(),
      power_of<-41, 2>(),
  };
}

/// Rounds once: an inexact double gets an odd last bit, which no narrower type takes for a tie.
double rounded(ElementType type, Truth truth) {
  auto near = static_cast<double>(truth.value);
  const Long rest = truth.value == near ? truth.side : truth.value - near;
  if (std::isfinite(near) && rest != 0 && std::bit_cast<uint64_t>(near) % 2 == 0) {
    near = std::nextafter(near, rest > 0 ? INFINITY : -INFINITY);
  }
  return round_to(type, near);
}

Tensor every_value(ElementType type) {
  Tensor values(type, {1 << 16});
  std::iota(values.data<uint16_t>(), values.data<uint16_t>() + values.size(), 0);
  return values;
}

/// Every binade alike, and then the stretch in which the functions bend.
Tensor f32_sample() {
  return drawn(f32, {1 << 16}, 1, [](std::mt19937& random) -> double {
    if (random() % 2 == 0) return std::bit_cast<float>(static_cast<uint32_t>(random()));
    return std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random),
                      static_cast<int>(random() % 8));
  });
}

TEST(Functions, RoundCorrectly) {
  for (const Tensor& x : {every_value(f16), every_value(bf16), f32_sample()}) {
    for (const Function& function : functions()) {
      std::vector<double> wanted = to_vector<double>(x);
      for (double& value : wanted) value = rounded(x.type(), function.oracle(value));
      Tensor y(x.type(), x.shape());
      function.kernel(x, y);
      EXPECT_TRUE(same(y, make_tensor(x.type(), x.shape(), wanted))) << function.name;
    }
  }
}

// An error of 2^-40 would misround few values, and could pass the test above by luck.
TEST(Functions, QuickVectorsKeepTheirBound) {
  const std::vector<double> x = to_vector<double>(f32_sample());
  for (const Function& function : functions()) {
    const simd::MapLoop quick = function.loops->quick;
    if (quick == nullptr) continue;
    const std::vector<double> second(x.size(), function.second);
    const std::array<const void*, 2> arguments{x.data(), second.data()};
    std::vector<double> y(x.size());
    quick(arguments.data(), std::ssize(x), y.data());
    Long worst = 0;
    for (size_t i = 0; i < x.size(); ++i) {
      const Truth truth = function.oracle(x[i]);
      const double nearest = rounded(f32, truth);
      const bool is_raised =
          std::abs(x[i]) < least_gate_argument && std::abs(2 * truth.value / x[i] - 1) < 0x1p-30;
      if (nearest == 0 || !std::isfinite(nearest) || is_raised) continue;
      worst = std::max(worst, std::abs(y[i] / truth.value - 1));
    }
    EXPECT_LT(worst, formula::quick_error / 2) << function.name;
  }
}

TEST(Functions, DoubleNeverRoundsACubeOntoATie) {
  constexpr uint64_t beyond_a_tie = (1 << 28) - 1;
  for (int significand = 1 << 23; significand < 1 << 24; ++significand) {
    const double x = significand;
    const double cube = x * x * x;
    if ((std::bit_cast<uint64_t>(cube) & beyond_a_tie) == 0) {
      ASSERT_EQ(std::fma(x * x, x, -cube), 0) << x;
    }
  }
}

TEST(Functions, DoubleOverflowsNoSoonerThanItMust) {
  Tensor y(f64, {});
  reference::exp(make_tensor(f64, {}, {709.782712}), y);
  EXPECT_DOUBLE_EQ(element<double>(y, 0), std::exp(709.782712));
  reference::power(make_tensor(f64, {}, {DBL_MAX}), make_tensor(f64, {}, {1.0}), y);
  EXPECT_EQ(element<double>(y, 0), DBL_MAX);
}

}  // namespace
}  // namespace opref
