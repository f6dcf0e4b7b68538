#include "src/axis_filter.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "src/integer_rounder.h"
#include "src/taps.h"
#include "src/whole.h"

namespace opref::reference {
namespace {

__extension__ using Big = __int128;

struct Fraction {
  Big numerator;
  Big denominator;
};

Fraction scale_of(const ResizedAxis& axis) {
  if (axis.scale == 0) return {axis.size, axis.padded};
  int shift = 0;
  while (std::ldexp(axis.scale, shift) != std::floor(std::ldexp(axis.scale, shift))) ++shift;
  return {static_cast<int64_t>(std::ldexp(axis.scale, shift)), Big{1} << shift};
}

/// The quotient of two integers that are not negative.
template <class Number>
Number ratio(Big a, Big b) {
  const auto widened = [](Big x) -> Number {
    const auto high = static_cast<uint64_t>(x >> 64);
    const auto low = static_cast<uint64_t>(x);
    if constexpr (std::same_as<Number, double>) {
      return high == 0 ? static_cast<double>(low) : static_cast<double>(x);
    } else {
      return Number(high) * 0x1p64 + low;
    }
  };
  return widened(a) / widened(b);
}

}  // namespace

AxisFilter::AxisFilter(const Interpolation& how, const ResizedAxis& axis)
    : how_(&how), axis_(axis) {
  if (!axis.is_resized()) return;
  using enum CoordinateMode;
  const CoordinateMode mode = how.coordinates;
  const auto [p, q] = scale_of(axis);
  if (axis.size == 1 && (mode == align_corners || mode == pytorch_half_pixel)) {
    step_ = 0;
  } else if (mode == align_corners) {
    step_ = axis.padded - 1;
    unit_ = axis.size - 1;
  } else {
    step_ = 2 * q;
    unit_ = 2 * p;
    if (mode != asymmetric) start_ = mode == tf_half_pixel_for_nn ? q : q - p;
  }

  width_ = unit_;
  if (axis.is_stretched) {
    const int64_t common = std::gcd(static_cast<int64_t>(p), static_cast<int64_t>(unit_));
    stretch_ = p / common;
    width_ = unit_ / common * q;
  }
  reach_ = (how.filter == Filter::cubic ? 2 : 1) * ratio<double>(width_, unit_ * stretch_);
  if (how.filter == Filter::area) reach_ = ratio<double>(step_ + unit_, 2 * unit_);
}

Footprint AxisFilter::footprint() const {
  return {static_cast<double>(start_) / static_cast<double>(unit_), ratio<double>(step_, unit_),
          reach_};
}

int64_t AxisFilter::nearest(int64_t position) const {
  // Each mode rounds down after it has added a part of a pixel, in halves of the unit.
  const Big almost_one = 2 * unit_ - 1;
  Big bias = 0;
  switch (how_->rounding) {
    case NearestMode::round_prefer_floor: bias = unit_ - 1; break;
    case NearestMode::round_prefer_ceil: bias = unit_; break;
    case NearestMode::floor: break;
    case NearestMode::ceil: bias = almost_one; break;
    case NearestMode::simple: bias = axis_.shrinks() ? almost_one : 0; break;
  }
  const Big pixel = floor_div(2 * (start_ + position * step_) + bias, 2 * unit_);
  return static_cast<int64_t>(std::clamp<Big>(pixel, 0, axis_.padded - 1));
}

template <class Number>
Number AxisFilter::weight(Big distance) const {
  if (how_->filter == Filter::area) {
    const Big overlap = std::min({unit_, step_, (unit_ + step_) / 2 - distance});
    return ratio<Number>(std::max<Big>(overlap, 0), unit_);
  }
  const Big t = distance * stretch_;
  const auto part = [&](Big numerator) { return ratio<Number>(numerator, width_); };
  if (how_->filter == Filter::triangle) return part(std::max<Big>(width_ - t, 0));
  if (t < width_) return inner_cubic(part(t), part(width_ - t), how_->cube_coeff);
  if (t < 2 * width_) return outer_cubic(part(t - width_), part(2 * width_ - t), how_->cube_coeff);
  return 0;
}

template <class Number>
void AxisFilter::find_taps(int64_t position, std::vector<Tap<Number>>& taps) const {
  taps.clear();
  Number total = 0;
  const auto add = [&](int64_t padded_pixel, const Number& weight) {
    total += weight;
    const int64_t pixel = std::clamp<int64_t>(padded_pixel, 0, axis_.padded - 1) - axis_.pad_begin;
    if (weight != 0 && pixel >= 0 && pixel < axis_.extent) taps.push_back({pixel, weight});
  };
  if (!axis_.is_resized()) return add(position, 1);

  const Big place = start_ + position * step_;
  const auto cell = static_cast<int64_t>(floor_div(place, unit_));
  const auto reach = static_cast<int64_t>(reach_) + 1;
  const int64_t first = how_->renormalizes ? std::max<int64_t>(cell - reach, 0) : cell - reach;
  const int64_t last = how_->renormalizes ? std::min(cell + reach, axis_.padded - 1) : cell + reach;
  for (int64_t pixel = first; pixel <= last; ++pixel) {
    const Big offset = place - pixel * unit_;
    add(pixel, weight<Number>(offset < 0 ? -offset : offset));
  }
  if (!how_->renormalizes) return;
  if (total == 0) taps.clear();
  for (Tap<Number>& tap : taps) tap.weight /= total;
}

template void AxisFilter::find_taps(int64_t, std::vector<Tap<double>>&) const;
template void AxisFilter::find_taps(int64_t, std::vector<Tap<Rational>>&) const;

Footprint footprint(const Interpolation& how, const ResizedAxis& axis) {
  return AxisFilter(how, axis).footprint();
}

std::vector<int64_t> nearest_pixels(const Interpolation& how, const ResizedAxis& axis) {
  const AxisFilter filter(how, axis);
  std::vector<int64_t> pixels(axis.size);
  for (int64_t i = 0; i < axis.size; ++i) pixels[i] = filter.nearest(i);
  return pixels;
}

}  // namespace opref::reference
