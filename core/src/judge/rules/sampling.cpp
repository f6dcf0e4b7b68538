// GridSample and DeformableConvolution.

#include "opref/ops/sampling.h"

#include <algorithm>

#include "opref/reference/convolution.h"
#include "src/judge/rules.h"
#include "src/judge/samples.h"

namespace opref::judge {
namespace {

using reference::GridFilter;
using reference::GridPadding;

/// A sample that can lie anywhere among more pixels than this gets no bound.
constexpr double widest_reach = 32;
/// Those of a bilinear sample and its mask.
constexpr double sample_roundings = 16;

/// The whole coordinates from `first` to `last`, as `how` pads an axis of `extent`.
Reach reach_between(double first, double last, const reference::GridSampling& how, int64_t extent) {
  if (how.padding != GridPadding::reflection) {
    first = std::clamp(first, -1.0, static_cast<double>(extent));
    last = std::clamp(last, -1.0, static_cast<double>(extent));
  }
  const bool is_narrow = last - first <= widest_reach && std::abs(first) < 0x1p52;
  if (!is_narrow) return {{outside}, 0, unbounded};
  Reach reach;
  for (auto i = static_cast<int64_t>(first); i <= static_cast<int64_t>(last); ++i) {
    reach.pixels.push_back(how.pixel(i, extent));
  }
  return reach;
}

Reach grid_reach(const Application& op, Latitude latitude, int64_t extent, double value,
                 double doubt) {
  if (!std::isfinite(value) || std::isnan(doubt)) return {{outside}, 0, anything};
  const reference::GridSampling how = op.op().as<v9::GridSample>()->plan();
  const auto n = static_cast<double>(extent);
  const double span = how.align_corners ? n - 1 : n;
  const double c = (value * span + n - 1) / 2;
  // On a coarse grid no step rounds, and only the direction of a tie is open, by convention.
  const double u = sampling_roundoff(op);
  const bool is_exact = latitude == Latitude::unspecified && std::fmod(value, 0x1p-8) == 0 &&
                        (std::abs(value) + 2) * n * 0x1p9 * u < 1;
  const double radius = (is_exact ? 0 : coordinate_radius(op, c) + 2 * u * n) + doubt * span / 2;
  if (how.filter == GridFilter::nearest) {
    return reach_between(std::nearbyint(c - radius), std::nearbyint(c + radius), how, extent);
  }
  const double width = how.filter == GridFilter::bicubic ? 2 : 1;
  // Some plugins clamp the coordinate, and then read the pixel next to the border.
  const double clamped =
      how.padding == GridPadding::border ? std::clamp(c, 0.0, std::max(n - 1, 0.0)) : c;
  Reach reach = reach_between(std::ceil(std::min(c, clamped) - radius - width),
                              std::floor(std::max(c, clamped) + radius + width), how, extent);
  const bool is_far = how.padding != GridPadding::reflection &&
                      (c + radius + width < 0 || c - radius - width > n - 1);
  reach.drift = is_far ? 0 : width * radius;
  return reach;
}

bool bound_grid_sample(const Application& op, Latitude latitude, Balls& out) {
  if (out[0].center.size() == 0) return true;
  const Shape& data = op.in()[0].shape();
  const Ball& grid = op.in()[1];
  const Tensor radii = grid.radius_or_zeros();
  std::vector<Reach> reaches;
  reaches.reserve(radii.size());
  for (int64_t i = 0; i < radii.size(); ++i) {
    reaches.push_back(
        grid_reach(op, latitude, data[3 - i % 2], doubles(grid.center)[i], doubles(radii)[i]));
  }
  const int64_t positions = out[0].center.extent(2, 4);
  const auto locate = [&](int64_t index, Neighbourhood& around) {
    const int64_t pair = 2 * (index / positions / data[1] * positions + index % positions);
    around.start_at(index / positions);
    around.add_axis(reaches[pair + 1], data[2]);
    around.add_axis(reaches[pair], data[3]);
  };
  switch (op.op().as<v9::GridSample>()->mode) {
    case GridFilter::bilinear: bound_blends(op, latitude, {2, 4, 1}, locate, out[0]); break;
    case GridFilter::bicubic: bound_blends(op, latitude, {2, 16, 2}, locate, out[0]); break;
    case GridFilter::nearest: bound_copies(op, locate, out[0]); break;
  }
  return true;
}

reference::Deformation deformation_of(const Application& op) {
  Tensors in;
  for (const Ball& ball : op.in()) in.push_back(ball.center);
  const auto* first = op.op().as<v1::DeformableConvolution>();
  return first != nullptr ? first->plan(in) : op.op().as<v8::DeformableConvolution>()->plan(in);
}

/// The size of a finite value, and otherwise 0.
double finite_size(double value) { return std::isfinite(value) ? std::abs(value) : 0; }

/// An unbounded radius as a finite one, which a weight of 0 does not turn into `anything`.
double capped(double radius) { return std::isinf(radius) ? 0x1p500 : radius; }

/// Bounds a deformable convolution tap by tap: each is a 1 by 1 convolution of its samples.
class DeformedSums {
 public:
  /// `rounding` is the relative error of each term.
  DeformedSums(const Application& op, const Shape& shape, double rounding)
      : op_(&op),
        how_(deformation_of(op)),
        shape_(shape),
        rounding_(rounding),
        taps_(op.in()[2].center.extent(2, 4)),
        error_(filled(shape, 0)),
        size_(filled(shape, 0)) {
    for (const Ball& ball : op.in()) values_.push_back(widened(ball.center));
    for (int64_t tap = 0; tap < taps_; ++tap) add_tap(tap);
  }

  /// The radius of each sum.
  const Tensor& error() const { return error_; }
  /// The sum of the terms' sizes. It is not finite where a factor or a pixel nearby is not.
  const Tensor& size() const { return size_; }

 private:
  enum Input : uint8_t { data, offsets, filters, mask };

  /// For each sample of one tap, times its mask.
  struct Samples {
    Tensor sizes;
    Tensor errors;
    Tensor traps;  ///< NaN where it could read a value that is not finite, and otherwise 0.
  };

  double radius_at(Input input, int64_t index) const {
    const Tensor& radii = op_->in()[input].radius;
    return radii ? capped(doubles(radii)[index]) : 0;
  }

  Reach reach_at(size_t axis, int64_t position, int64_t tap, int64_t index) const {
    const double offset = doubles(values_[offsets])[index];
    const double doubt = radius_at(offsets, index);
    if (!std::isfinite(offset) || std::isnan(doubt)) return {{outside}, 0, anything};
    const reference::WindowAxis& window = how_.window[axis];
    const int64_t extent = values_[data].shape()[axis + 2];
    const int64_t start = position * window.stride + tap * window.dilation - window.pad_begin;
    const double c = static_cast<double>(start) + offset;
    const double rounding = coordinate_radius(*op_, c);
    const double radius = doubt + (offset == std::floor(offset) && rounding < 1 ? 0 : rounding);
    const auto n = static_cast<double>(extent);
    if (c + radius < (how_.fades ? -1 : 0) || c - radius >= n) return {{outside}};

    const GridPadding padding = how_.fades ? GridPadding::zeros : GridPadding::border;
    Reach reach = reach_between(std::floor(c - radius), std::floor(c + radius) + 1,
                                {false, GridFilter::bilinear, padding}, extent);
    reach.drift = radius;
    if (!how_.fades && (c - radius < 0 || c + radius >= n)) {  // The sample may drop to 0.
      reach.pixels.push_back(outside);
      reach.drift = 1;
    }
    return reach;
  }

  /// Fills in one position of a deformable group. Groups are numbered across the images.
  void survey(int64_t group, int64_t tap, int64_t position, Samples& samples) {
    const Shape& image = values_[data].shape();
    const int64_t positions = shape_[2] * shape_[3];
    const int64_t field = (group * taps_ + tap) * positions;
    const int64_t width = how_.window[1].taps;
    const Reach rows = reach_at(0, position / shape_[3], tap / width, 2 * field + position);
    const Reach columns =
        reach_at(1, position % shape_[3], tap % width, 2 * field + positions + position);
    const bool has_mask = values_.size() > mask;
    const double factor = has_mask ? doubles(values_[mask])[field + position] : 1;
    const double doubt = has_mask ? radius_at(mask, field + position) : 0;
    const int64_t channels = image[1] / how_.deformable_groups;
    for (int64_t plane = group * channels; plane < (group + 1) * channels; ++plane) {
      around_.start_at(plane);
      around_.add_axis(rows, image[2]);
      around_.add_axis(columns, image[3]);
      const Nearby nearby(values_[data], op_->in()[data].radius, around_);
      const int64_t i = plane * positions + position;
      const double size = capped(nearby.size());
      samples.sizes.data<double>()[i] = size * (finite_size(factor) + doubt);
      samples.errors.data<double>()[i] =
          (capped(nearby.error()) + rounding_ * size) * finite_size(factor) + size * doubt;
      samples.traps.data<double>()[i] = nearby.is_finite && std::isfinite(factor) ? 0 : anything;
    }
  }

  void add_tap(int64_t tap) {
    const Shape shape{shape_[0], values_[data].shape()[1], shape_[2], shape_[3]};
    Samples samples{filled(shape, 0), filled(shape, 0), filled(shape, 0)};
    for (int64_t group = 0; group < shape_[0] * how_.deformable_groups; ++group) {
      for (int64_t i = 0; i < shape_[2] * shape_[3]; ++i) survey(group, tap, i, samples);
    }
    Tensor weights = filled({shape_[1], values_[filters].shape()[1], 1, 1}, 0);
    Tensor doubts = filled(weights.shape(), 0);
    for (int64_t i = 0; i < weights.size(); ++i) {
      weights.data<double>()[i] = std::abs(doubles(values_[filters])[i * taps_ + tap]);
      doubts.data<double>()[i] = radius_at(filters, i * taps_ + tap);
    }
    add_products(samples.errors, map(finite_size, weights), error_);
    if (op_->in()[filters].radius) add_products(samples.sizes, doubts, error_);
    add_products(map(std::plus{}, samples.sizes, samples.traps), weights, size_);
  }

  void add_products(const Tensor& samples, const Tensor& weights, Tensor& total) const {
    Tensor sums(ElementType::f64, shape_);
    reference::convolution(samples, weights, how_.groups, reference::Window(2), sums);
    total = map(std::plus{}, total, sums);
  }

  const Application* op_;
  reference::Deformation how_;
  Shape shape_;
  double rounding_;
  int64_t taps_;
  Tensor error_;
  Tensor size_;
  Tensors values_;  ///< The inputs in f64.
  Neighbourhood around_;
};

/// 1 where a NaN in the data, the filters or the mask enters a sum with a weight beyond doubt.
Tensor required_nans(const Application& op, const Shape& shape) {
  Tensor found = filled(shape, 0);
  for (size_t input = 0; input < op.in().size(); ++input) {
    if (input == 1) continue;
    const Tensor shares = op.with_data([&](const Ball& ball, size_t index) {
      if (index == input) return nans_of(widened(ball.center));
      return index == 1 ? widened(ball.center) : filled(ball.shape(), 1);
    })[0];
    found = map([](double so_far, double share) { return so_far != 0 || share > 0x1p-6; }, found,
                shares);
  }
  return found;
}

double deformed_terms(const Application& op) {
  return static_cast<double>(op.in()[2].center.extent(1, 4));
}

bool bound_deformed(const Application& op, Latitude latitude, Balls& out) {
  Ball& y = out[0];
  if (y.center.size() == 0) return true;
  const bool is_whole = is_integer(y.type);
  const double terms = deformed_terms(op);
  double rounding = 0;
  if (!is_whole) {
    const double u =
        std::max(sampling_roundoff(op), unit_roundoff(op.profile().accumulator_type(y.type)));
    rounding = std::expm1((terms + sample_roundings) * std::log1p(u)) + 2 * step_roundoff(op);
  }
  const DeformedSums sums(op, y.shape(), rounding);
  const double floor = is_whole ? 0 : terms * least_normal(op.compute_type());
  widen_by(y, map([&](double error) { return error + floor; }, sums.error()));
  free_where(y, nans_of(sums.error()));
  if (latitude == Latitude::unspecified) return true;

  const double largest =
      is_whole ? static_cast<double>(highest_integer(y.type)) : traits(op.compute_type()).largest;
  free_where(y, map([&](double size, double is_nan) { return !(size <= largest) && is_nan == 0; },
                    sums.size(), required_nans(op, y.shape())));
  return true;
}

/// The bound adds up the worst case of each term, but their errors are independent.
Tensor deformed_noise(const Application& op, const Ball& result) {
  return share_of_bound(op, result, typical_sampling_error / std::sqrt(deformed_terms(op) + 1));
}

}  // namespace

RuleTable sampling_rules() {
  return {
      {"DeformableConvolution", {.bound = bound_deformed, .noise = deformed_noise}},
      {"GridSample", {.bound = bound_grid_sample, .noise = sampling_noise}},
  };
}

}  // namespace opref::judge
