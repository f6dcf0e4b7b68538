#include "src/judge/screen.h"

#include <algorithm>
#include <random>

#include "opref/ops/conversions.h"
#include "src/judge/class_errors.h"
#include "src/judge/error_models.h"

namespace opref::judge {
namespace {

constexpr int noisy_runs = 3;
constexpr double sum_noise = 0.25;        ///< Of the typical error.
constexpr double function_noise = 0.125;  ///< Of the bound.
constexpr double largest_exact_integer = 256;

/// Evaluates in double. Given a seed, it also makes errors like a plugin's.
class Simulator : public Stepper {
 public:
  Simulator(const Profile& profile, Narrowing narrowing, std::optional<int> seed)
      : profile_(profile), narrowing_(narrowing), is_noisy_(seed), random_(seed.value_or(0)) {}

  Balls apply(const Op& op, Balls in) override {
    if (const auto* branches = op.as<v8::If>()) return run_branch(*branches, in);
    if (const auto* convert = op.as<v1::Convert>())
      return {converted(in[0], convert->destination_type)};
    // Attention is expanded for the sums in it. Other composites need only their last rounding.
    if (is_noisy_ && family(op) == "ScaledDotProductAttention")
      return find_error_model(op)(*this, op, in);

    const Application application(op, in);
    Balls out = application.centers();
    const Accuracy accuracy = op.type().accuracy;
    if (!is_noisy_ || !is_float(out[0].type)) return out;
    if (accuracy == Accuracy::sum || accuracy == Accuracy::mean) {
      add_noise(out[0], sum_noise, typical_sum_error(application, out[0]));
    } else if (accuracy == Accuracy::function) {
      add_noise(out[0], function_noise, function_error(application, out[0]));
    }
    if (accuracy != Accuracy::movement || in.empty()) store(out[0]);
    return out;
  }

  /// Rounds on a grid that is scaled at random, so that each run errs differently.
  void store(Ball& ball) {
    if (!is_noisy_ || !is_float(ball.type)) return;
    int precision = traits(ball.type).precision;
    if (profile_.storage != ElementType::f32)
      precision = std::min(precision, traits(profile_.storage).precision);
    const double scale = std::uniform_real_distribution<double>(1, 2)(random_);
    // Multiplying by this and subtracting splits off the leading bits (Veltkamp).
    const double splitter = std::ldexp(1, traits(ElementType::f64).precision - precision) + 1;
    const auto round = [&](double x) {
      // Small whole numbers are exponents, masks and sizes, which every plugin keeps exact.
      if (std::abs(x) <= largest_exact_integer && static_cast<int>(x) == x) return x;
      const double stretched = x * scale * splitter;
      return std::isfinite(stretched) ? (stretched - (stretched - x * scale)) / scale : x;
    };
    ball.center = map(round, ball.center);
  }

 private:
  Ball converted(const Ball& x, ElementType type) {
    const bool is_skipped = narrowing_ == Narrowing::skipped && is_real(x.type) && is_float(type);
    // A value that was never rounded to its own type is not rounded by widening it.
    if (is_skipped || (is_real(x.type) && holds_all_of(type, x.type))) return {type, x.center};
    return exactly(reference::converted(x.center, type));
  }

  void add_noise(Ball& ball, double share, const Tensor& error) {
    const auto disturb = [&](double y, double size) {
      return std::isfinite(y + size) ? y + share * size * normal_(random_) : y;
    };
    ball.center = map(disturb, ball.center, error);
  }

  Profile profile_;
  Narrowing narrowing_;
  bool is_noisy_;
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
};

}  // namespace

Simulation simulate(const Model& model, BallSpan inputs, const Profile& profile,
                    Narrowing narrowing) {
  Simulation simulation{Simulator(profile, narrowing, std::nullopt).run(model, inputs), {}};
  for (int seed = 1; seed <= noisy_runs; ++seed) {
    Simulator simulator(profile, narrowing, seed);
    Balls stored(inputs.begin(), inputs.end());
    for (Ball& ball : stored) simulator.store(ball);
    simulation.noisy.push_back(simulator.run(model, stored));
  }
  return simulation;
}

Screening screen(const Simulation& simulation, size_t index, const Tensor& actual) {
  const Ball& exact = simulation.exact[index];
  const Tensor stored = rounded(exact.center, exact.type);
  const Tensor wide = widened(actual);
  Screening result;
  double largest_error = -1;
  for (int64_t i = 0; i < actual.size(); ++i) {
    const double r = doubles(exact.center)[i];
    const double y = doubles(wide)[i];
    const double nearest = doubles(stored)[i];
    double noise = 0;
    for (const Balls& run : simulation.noisy)
      noise += std::pow(doubles(run[index].center)[i] - r, 2) / noisy_runs;
    if (!std::isfinite(nearest) || !std::isfinite(y) || !std::isfinite(noise)) {
      const bool agrees = y == nearest || (std::isnan(y) && std::isnan(nearest));
      if (!agrees && result.broken++ == 0) result.worst = i;
      continue;
    }
    const double error = y == nearest ? 0 : y - r;
    ++result.values;
    result.error += error * error;
    result.noise += noise;
    result.size += r * r;
    if (result.broken == 0 && std::abs(error) > largest_error) {
      largest_error = std::abs(error);
      result.worst = i;
    }
  }
  for (double* sum : {&result.error, &result.noise, &result.size}) {
    *sum = std::sqrt(*sum / static_cast<double>(std::max<int64_t>(result.values, 1)));
  }
  return result;
}

}  // namespace opref::judge
