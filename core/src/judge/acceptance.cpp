#include "src/judge/acceptance.h"

#include <algorithm>

#include "opref/reference/codec.h"
#include "src/judge/edges.h"

namespace opref::judge {
namespace {

bool same_double(double a, double b) {
  return a == b ? std::signbit(a) == std::signbit(b) : std::isnan(a) && std::isnan(b);
}

/// The ball of the values that best explain the plugin's. What may be anything stays so.
Ball chosen(const Ball& ball, const Tensor& actual) {
  if (!ball.choose) return ball;
  Ball result = ball.choose(actual);
  free_where(result, nans_of(ball.radius_or_zeros()));
  return result;
}

}  // namespace

bool same_element(const Tensor& a, const Tensor& b, int64_t index) {
  if (a.type() == ElementType::string) {
    return a.data<std::string>()[index] == b.data<std::string>()[index];
  }
  if (!is_real(a.type())) return element<uint64_t>(a, index) == element<uint64_t>(b, index);
  return same_double(element<double>(a, index), element<double>(b, index));
}

Acceptance::Acceptance(const Ball& ball, const Tensor& actual, const Profile& profile)
    : ball_(chosen(ball, actual)), actual_(actual) {
  const bool is_text = ball.type == ElementType::string;
  center_ = is_text ? filled(ball.shape(), 0) : widened(ball_.center);
  wide_ = is_text ? center_ : widened(actual);
  if (!is_real(ball.type)) return;
  nearest_ = rounded(center_, ball.type);
  roundings_ = {ball.type};
  if (const ElementType stored = profile.stored_as(ball.type); stored != ball.type) {
    roundings_.push_back(stored);
  }
  const Tensor radius = ball_.radius_or_zeros();
  for (const ElementType type : roundings_) {
    const auto end = [&](auto move) {
      return rounded(rounded(map(move, center_, radius), type), ball.type);
    };
    ranges_.push_back({end(std::minus{}), end(std::plus{})});
  }
}

bool Acceptance::is_nearest(int64_t index) const {
  if (!is_real(ball_.type)) return same_element(ball_.center, actual_, index);
  return same_double(doubles(nearest_)[index], actual(index));
}

bool Acceptance::accepts(int64_t index) const {
  if (is_nearest(index) || !std::isfinite(radius(index))) return true;
  const double y = actual(index);
  if (!is_real(ball_.type)) {
    return radius(index) > 0 && std::abs(y - center(index)) <= radius(index);
  }
  if (std::isnan(center(index)) || !is_on_outcome(index)) return false;
  return std::ranges::any_of(ranges_, [&](const Range& range) {
    // An end is NaN where it overflows a type that has no infinity.
    const double low = doubles(range.low)[index];
    const double high = doubles(range.high)[index];
    if (std::isnan(y)) return std::isnan(low) || std::isnan(high);
    return (low <= y && !(y > high)) || (y <= high && !(y < low));
  });
}

double Acceptance::jump(int64_t index) const {
  const Outcomes& outcomes = ball_.outcomes;
  if (!outcomes.step) return 0;
  return std::max(-doubles(outcomes.least)[index], doubles(outcomes.most)[index]);
}

bool Acceptance::is_on_outcome(int64_t index) const {
  const double y = actual(index);
  if (!(jump(index) > 0) || !std::isfinite(y)) return true;
  const Outcomes& outcomes = ball_.outcomes;
  const double offset = y - center(index);
  const double step = doubles(outcomes.step)[index];
  const double nearest = std::clamp(step > 0 ? offset - std::remainder(offset, step) : offset,
                                    doubles(outcomes.least)[index], doubles(outcomes.most)[index]);
  double slack = radius(index) - jump(index);
  for (const ElementType type : roundings_) slack += ulp(type, y) / 2;
  return std::abs(offset - nearest) <= slack;
}

double Acceptance::blind_radius(int64_t index) const {
  const bool is_one_step =
      jump(index) > 0 && jump(index) < 1.5 * doubles(ball_.outcomes.step)[index];
  return radius(index) - (is_one_step ? jump(index) : 0);
}

double Acceptance::excess(int64_t index) const {
  if (is_nearest(index) || actual(index) == center(index)) return 0;
  const double error = std::abs(actual(index) - center(index));
  if (!is_real(ball_.type)) return std::max(error, 1.0);
  if (!std::isfinite(error)) return unbounded;
  return std::max(error - widest_ulp(index) / 2, 0.0);
}

double Acceptance::ulps(int64_t index) const {
  return std::abs(actual(index) - center(index)) / widest_ulp(index);
}

double Acceptance::widest_ulp(int64_t index) const {
  double widest = 0;
  for (const ElementType type : roundings_) {
    if (is_float(type)) widest = std::max(widest, ulp(type, center(index)));
  }
  return widest;
}

}  // namespace opref::judge
