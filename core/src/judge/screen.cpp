#include "src/judge/screen.h"

#include <algorithm>
#include <functional>
#include <random>

#include "opref/ops/conversions.h"
#include "src/judge/class_errors.h"
#include "src/judge/input_errors.h"
#include "src/judge/inverse_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

constexpr int noisy_runs = 3;
constexpr double sum_noise = 0.25;        ///< Of the typical error.
constexpr double function_noise = 0.125;  ///< Of the bound.
constexpr int least_exact_bits = 8;       ///< Of a whole number that storage keeps.
constexpr int most_exact_bits = 24;
constexpr double decision_margin = 32;  ///< In roundoffs.

/// Evaluates in double. Given a seed, it also makes errors like a plugin's.
class Simulator : public Stepper {
 public:
  Simulator(Profile profile, Narrowing narrowing, std::optional<int> seed)
      : profile_(std::move(profile)),
        narrowing_(narrowing),
        is_noisy_(seed),
        random_(seed.value_or(0)) {}

  Balls apply(const Op& op, Balls in) override {
    if (const auto* branches = op.as<v8::If>()) return run_branch(*branches, in);
    if (const auto* convert = op.as<v1::Convert>()) {
      return {converted(in[0], convert->destination_type)};
    }
    // Attention is expanded for the sums in it. Other composites need only their last rounding.
    if (is_noisy_ && family(op) == "ScaledDotProductAttention") {
      return rules_for(op).model(Formula(*this, op, in[0].type), in);
    }

    if (is_noisy_ && rules_for(op).decides && is_float(in[0].type)) return {decided(op, in)};

    const Application application(op, in, profile_);
    Balls out = application.centers();
    const Accuracy accuracy = op.accuracy();
    if (!is_noisy_ || !is_float(out[0].type)) return out;
    if (accuracy == Accuracy::sum || accuracy == Accuracy::mean) {
      add_noise(out[0], sum_noise, typical_sum_error(application, out[0]));
    } else if (family(op) == "Inverse") {
      add_noise(out[0], sum_noise, typical_inverse_error(application, out[0]));
    } else if (accuracy == Accuracy::function) {
      add_noise(out[0], function_noise, function_error(application, out[0]));
    } else if (const Rules& rules = rules_for(op); rules.bound != nullptr) {
      Balls bounded = out;
      rules.bound(application, Latitude::unspecified, bounded);
      add_noise(out[0], rules.noise_share(application), bounded[0].radius_or_zeros());
    }
    if (accuracy != Accuracy::movement || in.empty()) store(out[0]);
    return out;
  }

  /// Rounds on a grid that is scaled at random, so that each run errs differently.
  void store(Ball& ball) {
    if (!is_noisy_ || !is_float(ball.type)) return;
    const ElementType narrowest = profile_.stored_as(ball.type);
    const int precision = std::min(traits(ball.type).precision, traits(narrowest).precision);
    const double scale = std::uniform_real_distribution<double>(1, 2)(random_);
    // Multiplying by this and subtracting splits off the leading bits (Veltkamp).
    const double splitter = std::ldexp(1, traits(ElementType::f64).precision - precision) + 1;
    const double largest = std::min(traits(ball.type).largest, traits(narrowest).largest);
    const double least = least_normal(narrowest);
    const double step = ulp(narrowest, 0) * scale;
    const double flushed = flushing_limit(profile_, ball.type);
    const double whole = std::ldexp(1, std::clamp(precision, least_exact_bits, most_exact_bits));
    const auto round = [&](double x) {
      if (std::abs(x) < least) return std::abs(x) < flushed ? 0 * x : std::round(x / step) * step;
      overflows_ = overflows_ || (std::abs(x) > largest && std::isfinite(x));
      // Small whole numbers are exponents, masks and sizes, which every plugin keeps exact.
      if (std::abs(x) <= whole && static_cast<int>(x) == x) return x;
      const double stretched = x * scale * splitter;
      return std::isfinite(stretched) ? (stretched - (stretched - x * scale)) / scale : x;
    };
    ball.center = map(round, ball.center);
  }

  bool overflows() const { return overflows_; }
  bool jumps() const { return jumps_; }

 private:
  /// A plugin's rounding may flip a decision that three random runs leave alone, so each close one
  /// is flipped on purpose.
  Ball decided(const Op& op, Balls& in) {
    jumps_ = true;
    allow_argument_error(op, profile_, in);
    const Tensor own = finite_radius(in[0]);
    const double u = std::min(unit_roundoff(profile_.compute_type(in[0].type)), 0x1p-24);
    const double typical = root_mean_square(in[0].center);
    const auto margin = [&](double x, double error) {
      return error + (x == std::trunc(x) ? 0 : decision_margin * u * (std::abs(x) + typical));
    };
    const Tensor margins = map(margin, in[0].center, own);
    add_noise(in[0], function_noise, own);

    const Application application(op, in, profile_);
    const auto moved = [&](const auto& move) {
      return application.with_data([&](const Ball& ball, size_t index) {
        return index == 0 ? map(move, ball.center, margins) : ball.center;
      })[0];
    };
    // The second difference keeps a jump on either side, and cancels a slope.
    const auto flipped = [](double y, double below, double above) {
      const double jump = (below - y) + (above - y);
      return jump != 0 && std::isfinite(jump) ? y + jump : y;
    };
    Ball y = application.centers()[0];
    y.center = map(flipped, y.center, moved(std::minus{}), moved(std::plus{}));
    if (const auto error = rules_for(op).own_error) {
      add_noise(y, function_noise, error(application, y));
    }
    store(y);
    return y;
  }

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
  bool overflows_ = false;
  bool jumps_ = false;
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
};

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// One root mean square lets large elements hide small ones, and many hide a few. So each error is
/// also held to its own element's noise. Three runs may find that far too small, so it is raised to
/// the median noise of the elements that err, and to the median relative noise of all. If the
/// model `jumps`, a flip may land anywhere, so it is raised to the largest noise.
void find_outlier(const Tensor& errors, const Tensor& noises, const Tensor& exact, bool jumps,
                  Screening& result) {
  const auto error = doubles(errors);
  const auto noise = doubles(noises);
  const auto size = [&](size_t i) { return std::abs(doubles(exact)[i]); };
  std::vector<double> absolute;
  std::vector<double> relative;
  double largest = 0;
  for (size_t i = 0; i < error.size(); ++i) {
    if (std::isnan(error[i]) || noise[i] == 0) continue;
    if (jumps) largest = std::max(largest, noise[i]);
    if (error[i] > 0) absolute.push_back(noise[i]);
    if (size(i) > 0) relative.push_back(noise[i] / size(i));
  }
  const double floor = absolute.empty() ? result.noise : median(absolute);
  const double share = median(relative);
  for (size_t i = 0; i < error.size(); ++i) {
    const double score = error[i] / std::max({noise[i], floor, largest, share * size(i)});
    if (!(score > result.outlier_score)) continue;
    result.outlier_score = score;
    result.outlier = static_cast<int64_t>(i);
  }
}

}  // namespace

Simulation simulate(const Model& model, BallSpan inputs, const Profile& profile,
                    Narrowing narrowing) {
  Simulation simulation{Simulator(profile, narrowing, std::nullopt).run(model, inputs), {}};
  for (int seed = 1; seed <= noisy_runs; ++seed) {
    Simulator simulator(profile, narrowing, seed);
    Balls stored(inputs.begin(), inputs.end());
    for (Ball& ball : stored) simulator.store(ball);
    simulation.noisy.push_back(simulator.run(model, stored));
    simulation.overflows = simulation.overflows || simulator.overflows();
    simulation.jumps = simulation.jumps || simulator.jumps();
  }
  return simulation;
}

Screening screen(const Simulation& simulation, size_t index, const Tensor& actual,
                 const Profile& profile) {
  const Ball& exact = simulation.exact[index];
  const Tensor wide = widened(actual);
  const Tensor nearest = rounded(exact.center, exact.type);
  Tensor noise = filled(actual.shape(), 0);
  for (const Balls& run : simulation.noisy) {
    const auto add = [&](double sum, double y, double r) {
      return std::hypot(sum, (y - r) / std::sqrt(simulation.noisy.size()));
    };
    noise = map(add, noise, run[index].center, exact.center);
  }

  Screening result;
  Tensor errors = filled(actual.shape(), anything);
  auto* error = errors.data<double>();
  for (int64_t i = 0; i < actual.size(); ++i) {
    const double y = doubles(wide)[i];
    const double expected = doubles(nearest)[i];
    if (!std::isfinite(expected) || !std::isfinite(doubles(noise)[i])) {
      result.is_special =
          result.is_special || (y != expected && !(std::isnan(y) && std::isnan(expected)));
    } else if (!std::isfinite(y)) {
      result.broken.push_back(i);
    } else {
      error[i] = y == expected ? 0 : std::abs(y - doubles(exact.center)[i]);
      if (result.values++ == 0 || error[i] > error[result.worst]) result.worst = i;
    }
  }
  result.error = root_mean_square(errors);
  // Kish's effective number: 1 if one error is all, and the count if they are equal.
  const double kurtosis = std::pow(
      root_mean_square(map([&](double e) { return std::pow(e / result.error, 2); }, errors)), 2);
  result.breadth = kurtosis > 0 ? static_cast<double>(result.values) / kurtosis : 0;
  result.noise = root_mean_square(noise);
  result.size = root_mean_square(exact.center);

  // Rounding to storage explains an error too, and masks of huge values have no other.
  const Tensor stored = rounded(rounded(exact.center, profile.stored_as(exact.type)), exact.type);
  find_outlier(
      map([](double e, double y, double s) { return y == s ? 0 : e; }, errors, wide, stored), noise,
      exact.center, simulation.jumps, result);
  return result;
}

}  // namespace opref::judge
