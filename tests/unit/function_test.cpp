// The element-wise functions against their oracles, on far more values than the pages' cases.

#include "opref/reference/function.h"

#include <bit>
#include <cfloat>
#include <cmath>
#include <map>
#include <numeric>

#include "exhaustive/checker.h"
#include "simd/formulas/activations.h"
#include "simd/formulas/functions.h"
#include "simd/formulas/soft_activations.h"
#include "simd/formulas/trigonometry.h"
#include "simd/loops.h"
#include "support.h"

namespace opref::exhaustive {
namespace {

/// The table, and the parameters that it does not try: those with ties, or with a path of their
/// own.
std::vector<Oracle> functions() {
  const auto power = [](const auto& x, auto& p) { return pow(x, p[0]); };
  const auto line = [](const auto& x, auto& p) {
    const auto y = p[0] * x + p[1];
    if (y <= 0) return decltype(x)(0);
    return y > 1 ? 1 : y;
  };
  std::vector<Oracle> all = oracles();
  for (const double exponent : {2.0, 3.0, -1.0, 5.0, 0.5, 1.5, -20.5}) {
    all.push_back(oracle("Power-1", power, {.parameters = {exponent}}));
  }
  all.push_back(oracle("HardSigmoid-1", line, {.parameters = {1.5, 0x1p-100}}));
  // Below -100 the exponential is too small for MPFR's bits, but still breaks a tie.
  const auto selu = [](const auto& x, auto& p) {
    return p[1] * (x > 0 ? x : p[0] * expm1(x < -100 && x > -INFINITY ? -100 : x));
  };
  for (const Parameters& factors : {Parameters{1, 1.5}, {0.5, 1}, {1.5, 1 + 0x1p-7}, {-3, 0.75}}) {
    all.push_back(oracle("Selu-1", selu, {.parameters = factors}));
  }
  return all;
}

Tensor every_value(ElementType type) {
  Tensor values(type, {1 << 16});
  std::iota(values.data<uint16_t>(), values.data<uint16_t>() + values.size(), 0);
  return values;
}

/// Every binade alike, and then the stretch in which the functions bend.
Tensor f32_sample(int64_t size) {
  return drawn(f32, {size}, 1, [](std::mt19937& random) -> double {
    if (random() % 2 == 0) return std::bit_cast<float>(static_cast<uint32_t>(random()));
    return std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random),
                      static_cast<int>(random() % 8));
  });
}

TEST(Functions, RoundCorrectly) {
  for (const Tensor& x : {every_value(f16), every_value(bf16), f32_sample(1 << 16)}) {
    for (const Oracle& function : functions()) {
      const std::vector<int64_t> wrong = Checker(function, x.type()).check(x, function.evaluate(x));
      EXPECT_TRUE(wrong.empty()) << fmt::format("{} misses {} values of {}, such as {}",
                                                function.name, wrong.size(), x.type(),
                                                element<double>(x, wrong[0]));
    }
  }
}

/// The relative error of a quick loop, where f32 can tell it. The formula takes x and `parameters`.
double worst_error(const Oracle& function, simd::MapLoop quick, const Parameters& parameters) {
  // Rising, so that most vectors hold no huge angle, for which SLEEF would take over.
  std::vector<double> x = to_vector<double>(f32_sample(1 << 12));
  std::erase_if(x, [](double value) { return std::isnan(value); });
  std::ranges::sort(x);
  std::vector<std::vector<double>> columns{x};
  for (const double value : parameters) columns.emplace_back(x.size(), value);
  std::vector<const void*> arguments(columns.size());
  std::ranges::transform(columns, arguments.begin(), [](auto& column) { return column.data(); });
  std::vector<double> y(x.size());
  quick(arguments.data(), std::ssize(x), y.data());

  double worst = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    const double nearest = round_to(f32, function.in_double(x[i], parameters));
    if (nearest == 0 || !std::isfinite(nearest)) continue;
    const double error = std::abs(y[i] / function.in_mpfr(x[i], parameters).to_odd() - 1);
    // Some formulas move such results by about 2^-36 on purpose, off a possible tie.
    const bool is_gated = std::abs(x[i]) < 0x1p-36 && std::abs(2 * y[i] / x[i] - 1) < 0x1p-30;
    const bool is_flat = function.name == "Elu-1" && (std::abs(x[i]) < 0x1p-36 || x[i] < -25);
    if (!is_gated && !is_flat) worst = std::max(worst, error);
  }
  return worst;
}

template <class F>
simd::MapLoop quick() {
  return simd::formula_loops<F>().quick;
}

// An error of 2^-40 would misround few values, and could pass the test above by luck.
TEST(Functions, QuickVectorsKeepTheirBound) {
  using namespace formula;
  const std::map<std::string, simd::MapLoop> loops{
      {"Acos-1", quick<Acos>()},         {"Acosh-3", quick<Acosh>()},
      {"Asin-1", quick<Asin>()},         {"Asinh-3", quick<Asinh>()},
      {"Atan-1", quick<Atan>()},         {"Atanh-3", quick<Atanh>()},
      {"Cos-1", quick<Cos>()},           {"Cosh-1", quick<Cosh>()},
      {"Elu-1", quick<Elu>()},           {"Erf-1", quick<Erf>()},
      {"ErfInv-17", quick<ErfInv>()},    {"Exp-1", quick<Exp>()},
      {"Gelu-2", quick<GeluErf>()},      {"Gelu-7/tanh", quick<GeluTanh>()},
      {"Log-1", quick<Log>()},           {"Mish-4", quick<Mish>()},
      {"Power-1", quick<Power>()},       {"Sigmoid-1", quick<Sigmoid>()},
      {"Sin-1", quick<Sin>()},           {"Sinh-1", quick<Sinh>()},
      {"SoftPlus-4", quick<SoftPlus>()}, {"SoftSign-9", quick<SoftSign>()},
      {"Swish-4", quick<Swish>()},       {"Tan-1", quick<Tan>()},
      {"Tanh-1", quick<Tanh>()},
  };
  for (const Oracle& function : functions()) {
    if (!loops.contains(function.name)) continue;
    Parameters parameters = function.parameters_in(f32);
    if (parameters.empty()) parameters = {1};  // Elu's alpha, or Swish's beta.
    EXPECT_LT(worst_error(function, loops.at(function.name), parameters), quick_error / 2)
        << function.name;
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
}  // namespace opref::exhaustive
