// Ops that place values among boundaries: SearchSorted, Bucketize and Histc.

#include <algorithm>
#include <numeric>

#include "opref/reference/histogram.h"
#include "opref/reference/sorting.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

size_t boundaries_input(const Application& op) { return family(op.op()) == "Bucketize" ? 1 : 0; }

/// The count is greatest where the values are highest and the boundaries lowest.
bool carry_search(const Application& op, Balls& out) {
  const auto end = [&](double sign) {
    return op.with_data([&](const Ball& ball, size_t index) {
      const double way = index == boundaries_input(op) ? -sign : sign;
      const auto move = [&](double x, double radius) {
        return std::isfinite(radius) ? x + way * radius : way * unbounded;
      };
      return map(move, widened(ball.center), ball.radius_or_zeros());
    })[0];
  };
  out[0].radius =
      map([](double y, double least, double most) { return std::max({y - least, most - y, 0.0}); },
          widened(out[0].center), end(-1), end(1));
  const Ball& values = op.in()[1 - boundaries_input(op)];
  free_where(out[0], nans_of(values.radius_or_zeros()));
  return true;
}

/// NaN has no place, and no value has one among boundaries that are out of order.
void open_disorder(const Application& op, Balls& out) {
  const Ball& boundaries = op.in()[boundaries_input(op)];
  const int64_t length = boundaries.shape().back();
  if (length == 0) return;
  const std::vector<long double> all = reference::exact_values(boundaries.center);
  const int64_t rows = std::ssize(all) / length;
  Tensor mask = nans_of(widened(op.in()[1 - boundaries_input(op)].center));
  const int64_t share = mask.size() / rows;
  for (int64_t i = 0; i < rows; ++i) {
    const auto row = std::span(all).subspan(i * length, length);
    const bool has_nan = std::ranges::any_of(row, [](long double x) { return std::isnan(x); });
    if (has_nan || !std::ranges::is_sorted(row)) {
      std::fill_n(mask.data<double>() + i * share, share, 1);
    }
  }
  free_where(out[0], mask);
}

/// A value that equals several boundaries may fall into an empty bucket between them.
void open_repeated_boundaries(const Application& op, Balls& out) {
  const auto count = [&](bool counts_equal) {
    Tensor counts(ElementType::f64, out[0].shape());
    reference::count_below(op.in()[1].center, op.in()[0].center, counts_equal, counts);
    return counts;
  };
  widen_by(out[0], map([](double below, double up_to) { return std::max(up_to - below - 1, 0.0); },
                       count(false), count(true)));
}

/// The float type in which a plugin finds the bins of a histogram.
ElementType binning_type(const Application& op) {
  const ElementType type = op.in()[0].type;
  const bool is_wide = traits(type).bits == 64 && !op.profile().computed_as.contains(type);
  return op.profile().compute_type(is_wide ? ElementType::f64 : ElementType::f32);
}

/// The range depends on the data's own type, which the centers do not have.
Tensor typed_data(const Application& op) {
  return reference::converted(op.in()[0].center, op.in()[0].type);
}

reference::BinnedRange range_of(const Application& op, const Tensor& typed) {
  return reference::binned_range(typed, op.op().get<double>("min"), op.op().get<double>("max"));
}

/// The bins that a plugin's arithmetic can find for an element of a histogram.
class Binner {
 public:
  Binner(const Application& op, reference::BinnedRange range, int64_t bins)
      : range_(range), bins_(static_cast<long double>(bins)), compute_(binning_type(op)) {}

  /// What the element and the ends of the range lose in the plugin's type.
  long double lost(long double x) const {
    return miss(x) + std::max(miss(range_.low), miss(range_.high));
  }

  /// The least and the greatest bin for the values within `radius` of `x`.
  std::pair<int64_t, int64_t> bins(long double x, long double radius) const {
    const long double offset = x - range_.low;
    const long double width = range_.high - range_.low;
    const long double place = offset * bins_ / width;
    const long double inexact = miss(offset) + miss(width) + miss(offset * bins_) + miss(place);
    const long double rounding = inexact > 0 ? 8 * unit_roundoff(compute_) * std::abs(place) : 0;
    const long double doubt = 2 * radius * bins_ / width + rounding;
    const auto bin = [&](long double t) {
      return static_cast<int64_t>(std::clamp(t, 0.0L, bins_ - 1));
    };
    if (!std::isfinite(doubt)) return {0, bin(bins_)};
    return {bin(place - doubt), bin(place + doubt)};
  }

 private:
  long double miss(long double x) const {
    return std::isfinite(x) ? std::abs(round_to(compute_, static_cast<double>(x)) - x) : 0;
  }

  reference::BinnedRange range_;
  long double bins_;
  ElementType compute_;
};

/// The greatest count up to which a plugin can count by ones in a type.
double counting_limit(const Profile& profile, ElementType type) {
  if (!is_real(type)) return static_cast<double>(highest_integer(type));
  return 1 / std::max(unit_roundoff(type), unit_roundoff(profile.stored_as(type)));
}

/// Each count lies between the elements that must fall into its bin and those that can.
bool bound_counts(const Application& op, Latitude /*latitude*/, Balls& out) {
  if (out[0].center.size() == 0) return true;
  const Ball& data = op.in()[0];
  const Tensor typed = typed_data(op);
  const reference::BinnedRange range = range_of(op, typed);
  Ball& y = out[0];
  y.center = Tensor(y.center.type(), y.shape());
  reference::histogram(typed, range, y.center);

  const Tensor radii =
      map([](double r) { return std::isnan(r) ? unbounded : r; }, data.radius_or_zeros());
  const bool follows_data =
      op.op().get<double>("min") == op.op().get<double>("max") && typed.size() > 0;
  const double range_radius = follows_data ? 2 * std::ranges::max(doubles(radii)) : 0;
  // The range around equal elements collapses if a rounding parts them.
  const bool may_be_narrower =
      range_radius > 0 && std::ranges::min(doubles(widened(typed))) > range.low;
  const Binner binner(op, range, y.center.size());
  const std::vector<long double> values = reference::exact_values(data.center);
  std::vector<double> sure(y.center.size());
  std::vector<double> possible(y.center.size() + 1);  // At first, how it changes from bin to bin.
  for (size_t i = 0; i < values.size(); ++i) {
    const long double x = values[i];
    const long double radius = doubles(radii)[i] + range_radius + binner.lost(x);
    const bool reaches_range = range.low <= x + radius && x - radius <= range.high;
    if (std::isfinite(radius) && !reaches_range) continue;
    const auto [least, most] = binner.bins(x, may_be_narrower ? HUGE_VALL : radius);
    const bool is_inside = follows_data || (range.low <= x - radius && x + radius <= range.high);
    if (is_inside && least == most) ++sure[least];
    ++possible[least];
    --possible[most + 1];
  }
  std::partial_sum(possible.begin(), possible.end(), possible.begin());

  const double limit = counting_limit(op.profile(), y.type);
  const std::vector<double> counts = to_vector<double>(y.center);
  y.radius = filled(y.shape(), 0);
  for (size_t i = 0; i < counts.size(); ++i) {
    y.radius.data<double>()[i] =
        possible[i] > limit ? anything : std::max(counts[i] - sure[i], possible[i] - counts[i]);
  }
  return true;
}

/// The formula multiplies by the number of bins before it divides.
void open_wide_range(const Application& op, Balls& out) {
  const auto [low, high] = range_of(op, typed_data(op));
  const bool overflows = (high - low) * out[0].center.size() > traits(binning_type(op)).largest;
  if (overflows) free_all(out[0]);
}

}  // namespace

RuleTable binning_rules() {
  return {
      {"Bucketize",
       {.carry = carry_search,
        .open_unspecified = open_disorder,
        .open_conventions = open_repeated_boundaries}},
      {"Histc",
       {.jumps = Jumps::as_count, .bound = bound_counts, .open_conventions = open_wide_range}},
      {"SearchSorted", {.carry = carry_search, .open_unspecified = open_disorder}},
  };
}

}  // namespace opref::judge
