#include "src/judge/screen.h"

#include <algorithm>
#include <functional>
#include <random>

#include "opref/ops/conversions.h"
#include "src/judge/class_errors.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

constexpr int noisy_runs = 3;
constexpr double function_noise = 0.125;  ///< Of the bound.
constexpr int least_exact_bits = 8;       ///< Of a whole number that storage keeps.
constexpr int most_exact_bits = 24;
constexpr double decision_margin = 32;  ///< In roundoffs.
constexpr double choice_margin = 10;    ///< In simulated errors.

bool compares_to_choose(const Op& op, BallSpan in) {
  return rules_for(op).jumps == Jumps::by_choice && op.accuracy() != Accuracy::movement &&
         is_real(in[0].type);
}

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
    if (!is_noisy_) return Application(op, in, profile_).centers();

    const Rules& rules = rules_for(op);
    if (rules.is_screened_in_steps) return rules.model(Formula(*this, op, in[0].type), in);
    if (rules.jumps == Jumps::as_decision && is_float(in[0].type)) return {decided(op, in)};
    if (compares_to_choose(op, in)) compared_.push_back(in[0].center);

    const Application application(op, in, profile_);
    Balls out = application.centers();
    if (is_float(out[0].type)) add_own_noise(application, out[0]);
    if (op.accuracy() != Accuracy::movement || in.empty()) {
      for (Ball& ball : out) store(ball);
    }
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
  const Profile& profile() const { return profile_; }

  /// The data of each op that `compares_to_choose`, in turn.
  const Tensors& compared() const { return compared_; }

 private:
  void add_own_noise(const Application& op, Ball& result) {
    const Accuracy accuracy = op.op().accuracy();
    if (const auto own = rules_for(op.op()).noise) {
      add_noise(result, 1, own(op, result));
    } else if (accuracy == Accuracy::sum || accuracy == Accuracy::mean) {
      add_noise(result, typical_noise, typical_sum_error(op, result));
    } else if (accuracy == Accuracy::function) {
      add_noise(result, function_noise, function_error(op, result));
    }
  }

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
  Tensors compared_;
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
};

/// The run without errors. It follows the noisy ones, which tell it how close a choice may be.
class ExactRun : public Simulator {
 public:
  /// `noisy` holds what each noisy run has `compared`.
  ExactRun(Profile profile, Narrowing narrowing, std::vector<Tensors> noisy)
      : Simulator(std::move(profile), narrowing, std::nullopt), noisy_(std::move(noisy)) {}

  Balls apply(const Op& op, Balls in) override {
    const bool follows_choice = std::ranges::any_of(in, is_in_doubt);
    Balls out = rules_for(op).jumps == Jumps::by_choice ? chosen(op, in, follows_choice)
                                                        : Simulator::apply(op, in);
    for (Ball& ball : out) {
      if (follows_choice) ball.radius = filled(ball.shape(), unbounded);
    }
    return out;
  }

  const std::map<const Op*, Balls>& checked() const { return checked_; }

 private:
  Balls chosen(const Op& op, Balls in, bool follows_choice) {
    for (Ball& ball : in) ball.radius = {};
    if (compares_to_choose(op, in)) in[0].radius = next_margins(in[0].center);
    if (rules_for(op).check != nullptr && !follows_choice) checked_[&op] = in;
    const Application application(op, in, profile());
    Balls out = application.centers();
    if (const auto bound = rules_for(op).bound) bound(application, Latitude::unspecified, out);
    open_outputs(application, Latitude::unspecified, out);

    // A real that moves no farther than the data is no other answer, as in sorted values.
    double drift = least_normal(ElementType::f64);
    if (in[0].radius) {
      for (const double margin : doubles(in[0].radius)) drift = std::max(drift, 2 * margin);
    }
    const auto is_drift = [&](double radius) { return radius <= drift; };
    for (Ball& ball : out) {
      if (is_real(ball.type) && ball.radius &&
          std::ranges::all_of(doubles(ball.radius), is_drift)) {
        ball.radius = {};
      }
    }
    return out;
  }

  /// How far from `data` a plugin's values may lie.
  Tensor next_margins(const Tensor& data) {
    const size_t turn = turn_++;
    Tensor errors = filled(data.shape(), 0);
    for (const Tensors& run : noisy_) {
      const bool took_other_branch = turn >= run.size() || run[turn].shape() != data.shape();
      if (took_other_branch) return filled(data.shape(), unbounded);
      errors = map([](double most, double x, double y) { return std::max(most, distance(x, y)); },
                   errors, data, run[turn]);
    }
    const double typical = root_mean_square(errors);
    return map([&](double error) { return choice_margin * std::max(error, typical); }, errors);
  }

  std::vector<Tensors> noisy_;
  size_t turn_ = 0;
  std::map<const Op*, Balls> checked_;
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
  Simulation simulation;
  std::vector<Tensors> compared;
  for (int seed = 1; seed <= noisy_runs; ++seed) {
    Simulator simulator(profile, narrowing, seed);
    Balls stored(inputs.begin(), inputs.end());
    for (Ball& ball : stored) simulator.store(ball);
    simulation.noisy.push_back(simulator.run(model, stored));
    simulation.overflows = simulation.overflows || simulator.overflows();
    simulation.jumps = simulation.jumps || simulator.jumps();
    compared.push_back(simulator.compared());
  }
  ExactRun exact(profile, narrowing, std::move(compared));
  simulation.exact = exact.run(model, inputs);
  simulation.checked = exact.checked();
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
