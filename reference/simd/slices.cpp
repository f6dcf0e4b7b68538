// Composites on slices of doubles. Each is written once, for both ways that slices can lie.

#include "simd/slices.h"

#include <numbers>

#include "simd/lane_math.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

constexpr double infinity = __builtin_inf();

/// One contiguous slice, spread over the lanes. What it reduces to fills all of them.
struct Row {
  double* values;
  int64_t length;

  /// Calls `step(address, count)` for each vector.
  void visit(const auto& step) const {
    for_each_vector<Quick>(length,
                           [&](int64_t first, int64_t count) { step(values + first, count); });
  }
  static Quick join_sums(Quick sums) { return hn::SumOfLanes(Quick::tag, sums.raw); }
  static Quick join_maxima(Quick maxima) { return hn::MaxOfLanes(Quick::tag, maxima.raw); }
};

/// Slices side by side, one in each of the first `width` lanes.
struct Columns {
  double* values;
  int64_t length;
  int64_t pitch;
  int64_t width;

  void visit(const auto& step) const {
    for (int64_t k = 0; k < length; ++k) step(values + k * pitch, width);
  }
  static Quick join_sums(Quick sums) { return sums; }
  static Quick join_maxima(Quick maxima) { return maxima; }
};

void for_each_slice(Slices slices, const auto& transform) {
  if (slices.pitch == 0) {
    for (int64_t i = 0; i < slices.count; ++i) {
      transform(Row{slices.values + i * slices.length, slices.length});
    }
    return;
  }
  for_each_vector<Quick>(slices.count, [&](int64_t first, int64_t count) {
    transform(Columns{slices.values + first, slices.length, slices.pitch, count});
  });
}

/// `x` with zeros beyond its first `count` lanes.
HWY_INLINE Quick first_lanes(Quick x, int64_t count) {
  return count >= Quick::size ? x : select(hn::FirstN(Quick::tag, count), x, Quick(0));
}

/// The largest element that is not NaN, or -inf.
Quick largest(auto slice) {
  Quick best = -infinity;
  slice.visit([&](const double* at, int64_t count) {
    const Quick x = Quick::load(at, count, -infinity);
    best = select(x > best, x, best);
  });
  return slice.join_maxima(best);
}

/// The sum of `term(x)` over the elements.
Quick sum_of(auto slice, const auto& term) {
  Quick sum = 0;
  slice.visit([&](const double* at, int64_t count) {
    sum = sum + first_lanes(term(Quick::load(at, count)), count);
  });
  return slice.join_sums(sum);
}

Quick mean_of(auto slice, const auto& term) {
  return sum_of(slice, term) / static_cast<double>(slice.length);
}

/// Replaces each element x with `result(x)`.
void replace(auto slice, const auto& result) {
  slice.visit([&](double* at, int64_t count) { result(Quick::load(at, count)).store(at, count); });
}

/// The same, and returns the sum of the results.
Quick replace_and_sum(auto slice, const auto& result) {
  Quick sum = 0;
  slice.visit([&](double* at, int64_t count) {
    const Quick y = result(Quick::load(at, count, -infinity));
    y.store(at, count);
    sum = sum + first_lanes(y, count);
  });
  return slice.join_sums(sum);
}

consteval double inverse_factorial(int n) {
  double factorial = 1;
  for (int k = 2; k <= n; ++k) factorial *= k;
  return 1 / factorial;
}

/// The sum of r^(k - first) / k! over k from `first` to 13, in pairs that can overlap in time.
template <int first>
HWY_INLINE Quick taylor_tail(Quick r, Quick square) {
  const Quick pair = multiply_add(r, inverse_factorial(first + 1), inverse_factorial(first));
  if constexpr (first < 12) return multiply_add(square, taylor_tail<first + 2>(r, square), pair);
  return pair;
}

/// e^x within 1 ULP, for x <= 0 or NaN. That domain halves the work of a general exponential.
HWY_INLINE Quick weight(Quick given) {
  // Masks put many elements far below zero, where underflow would stall the CPU.
  const auto vanishes = given < -746;
  const Quick x = select(vanishes, Quick(0), given);

  // x = n ln 2 + r. Adding `rounder` leaves the exponent field of 2^(n + 128) in the lowest bits.
  constexpr double rounder = 0x1.8p52 + 1023 + 128;
  // NOLINTNEXTLINE(modernize-use-std-numbers): cut short, so that its product with n is exact.
  constexpr double ln2_high = 0x1.62e42feep-1;
  constexpr double ln2_low = 0x1.a39ef35793c76p-33;
  const Quick biased = multiply_add(x, std::numbers::log2e, rounder);
  const Quick n = biased - rounder;
  const Quick r = multiply_add(n, -ln2_low, multiply_add(n, -ln2_high, x));
  const Quick power = 1 + multiply_add(r * r, taylor_tail<2>(r, r * r), r);

  const auto bits = hn::BitCast(hn::RebindToUnsigned<Quick::Tag>{}, biased.raw);
  const Quick scale = hn::BitCast(Quick::tag, hn::ShiftLeft<52>(bits));
  return select(vanishes, Quick(0), power * scale * 0x1p-128);
}

[[gnu::flatten]] void softmax(Slices slices) {
  for_each_slice(slices, [](auto slice) {
    const Quick shift = largest(slice);
    const Quick factor = 1 / replace_and_sum(slice, [&](Quick x) { return weight(x - shift); });
    replace(slice, [&](Quick x) { return x * factor; });
  });
}

[[gnu::flatten]] void log_softmax(Slices slices) {
  for_each_slice(slices, [](auto slice) {
    const Quick shift = largest(slice);
    // The greatest element's weight of 1 stays out of the sum, where it would swamp the others.
    Quick ties = 0;
    Quick lesser = 0;
    slice.visit([&](const double* at, int64_t count) {
      const Quick x = Quick::load(at, count, -infinity) - shift;
      ties = select(x == 0, ties + 1, ties);
      lesser = select(x == 0, lesser, lesser + weight(x));
    });
    const Quick rest = slice.join_sums(lesser) + (slice.join_sums(ties) - 1);
    const Quick logarithm = Quick::Vector{OPREF_SLEEF(log1p, u10, rest.raw.raw)};
    replace(slice, [&](Quick x) { return (x - shift) - logarithm; });
  });
}

/// The function from an element to its deviation from the mean. A second pass finds the mean's
/// rounding error, so that an offset which the elements share costs no accuracy.
HWY_INLINE auto deviation_in(auto slice) {
  const Quick mean = mean_of(slice, [](Quick x) { return x; });
  const Quick residue = mean_of(slice, [&](Quick x) { return x - mean; });
  const Quick correction = select(is_nan(residue), Quick(0), residue);
  return [=](Quick x) { return (x - mean) - correction; };
}

[[gnu::flatten]] void subtract_mean(Slices slices) {
  for_each_slice(slices, [](auto slice) { replace(slice, deviation_in(slice)); });
}

[[gnu::flatten]] void standardize(Slices slices, double inner_eps, double outer_eps) {
  for_each_slice(slices, [&](auto slice) {
    const auto deviation = deviation_in(slice);
    const Quick variance = mean_of(slice, [&](Quick x) { return deviation(x) * deviation(x); });
    const Quick factor = 1 / (Quick(hn::Sqrt((variance + inner_eps).raw)) + outer_eps);
    replace(slice, [&](Quick x) { return deviation(x) * factor; });
  });
}

[[gnu::flatten]] void normalize_l2(Slices slices, double added, double least) {
  for_each_slice(slices, [&](auto slice) {
    const Quick squares = sum_of(slice, [](Quick x) { return x * x; });
    const Quick factor = 1 / sqrt(maximum(squares + added, Quick(least)));
    replace(slice, [&](Quick x) { return x * factor; });
  });
}

[[gnu::flatten]] void rescale(double* values, int64_t total, Affine<double> by) {
  replace(Row{values, total}, [&](Quick x) { return (x - by.center) * by.factor + by.shift; });
}

[[gnu::flatten]] void rescale_each(double* values, int64_t total, Affine<const double*> by) {
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    const auto at = [&](const double* array) { return Quick::load(array + first, count); };
    ((at(values) - at(by.center)) * at(by.factor) + at(by.shift)).store(values + first, count);
  });
}

/// A positive base or NaN to a positive power. Models use the two that roots can give.
HWY_INLINE Full positive_power(Full base, double exponent) {
  if (exponent == 0.5) return sqrt(base);
  if (exponent == 0.75) return sqrt(base) * sqrt(sqrt(base));
  return exp(Full(log(Quick(base.raw)).raw) * exponent);
}

[[gnu::flatten]] void damp(double* values, const double* sums, int64_t total, Damping by) {
  for_each_vector<Full>(total, [&](int64_t first, int64_t count) {
    const Full base = by.bias + by.scale * Full::load(sums + first, count);
    Full divisor = positive_power(base, by.exponent);
    if (!hn::AllFalse(Full::tag, base <= 0)) {
      divisor = select(base <= 0, power(base, Full(by.exponent)), divisor);
    }
    (Full::load(values + first, count) / divisor).store(values + first, count);
  });
}

[[gnu::flatten]] double weigh_keys(double* products, int64_t total, const Scoring& given) {
  const Scoring scoring = given;  // A copy, which the stores cannot change.
  Quick best = scoring.sink;
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    Quick score = Quick::load(products + first, count) * scoring.scale;
    if (scoring.mask != nullptr) {
      const Quick mask = Quick::load(scoring.mask + first, count);
      score =
          score + (scoring.mask_is_boolean ? select(mask == 0, Quick(-infinity), Quick(0)) : mask);
    }
    score.store(products + first, count);
    best = select(hn::And(score > best, hn::FirstN(Quick::tag, count)), score, best);
  });
  const Quick shift = Row::join_maxima(best);
  const Quick sum = replace_and_sum(Row{products, total}, [&](Quick score) {
    const Quick power = weight(score - shift);
    return select(hn::And(power == 0, score > -infinity), Quick(scoring.least_weight), power);
  });
  return hn::GetLane((sum + weight(scoring.sink - shift)).raw);
}

[[gnu::flatten]] void divide(double* values, int64_t total, double divisor) {
  replace(Row{values, total}, [&](Quick x) { return x / divisor; });
}

[[gnu::flatten]] bool all_finite(const double* values, int64_t total) {
  auto finite = hn::FirstN(Quick::tag, Quick::size);
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    finite = hn::And(finite, abs(Quick::load(values + first, count)) < infinity);
  });
  return hn::AllTrue(Quick::tag, finite);
}

constexpr SliceLoops table{
    .softmax = softmax,
    .log_softmax = log_softmax,
    .subtract_mean = subtract_mean,
    .standardize = standardize,
    .normalize_l2 = normalize_l2,
    .rescale = rescale,
    .rescale_each = rescale_each,
    .damp = damp,
    .weigh_keys = weigh_keys,
    .divide = divide,
    .all_finite = all_finite,
};

}  // namespace

const SliceLoops& slice_loops() { return table; }

}  // namespace opref::simd::OPREF_LEVEL
