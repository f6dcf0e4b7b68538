#include "opref/reference/grid_sample.h"

#include <algorithm>
#include <optional>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/integer_rounder.h"
#include "src/taps.h"

namespace opref::reference {
namespace {

/// The positions whose table stays in the L1 cache while the channels pass by.
constexpr int64_t tile_size = 256;
constexpr double cube_coeff = -0.75;

/// Turns grid values into the pixels of one axis.
class GridAxis {
 public:
  GridAxis(const GridSampling& how, int64_t extent, ElementType grid_type)
      : how_(how),
        extent_(extent),
        span_(static_cast<double>(how.align_corners ? extent - 1 : extent)),
        products_round_(span_ >= std::ldexp(1, 53 - traits(grid_type).precision)) {}

  int64_t nearest(double value) const {
    return std::isfinite(value) ? locate(place(value).nearest()) : no_pixel;
  }

  template <class Number, size_t size>
  AxisTaps<Number, size> taps(double value) const {
    if (!std::isfinite(value)) return {};
    return taps_at<Number, size>(place(value), [&](int64_t i) { return locate(i); }, cube_coeff);
  }

 private:
  Coordinate place(double value) const {
    // Beyond 8 all taps are outside, and each kind of padding repeats with a period of 4.
    if (std::abs(value) > 12) value = std::copysign(8, value) + std::fmod(value, 4);
    const double product = value * span_;
    return {extent_ - 1, product, products_round_ ? std::fma(value, span_, -product) : 0};
  }

  int64_t locate(int64_t i) const { return i >= 0 && i < extent_ ? i : how_.pixel(i, extent_); }

  GridSampling how_;
  int64_t extent_;
  double span_;
  bool products_round_;
};

/// A power of two that makes each finite value whole, or one too large to be of use.
double common_denominator(const Tensor& grid) {
  double denominator = 1;
  for (const double value : to_vector<double>(grid)) {
    while (denominator < 0x1p52 && value * denominator > std::floor(value * denominator)) {
      denominator *= 2;
    }
  }
  return denominator;
}

class GridSampler {
 public:
  GridSampler(const Tensor& data, const Tensor& grid, const GridSampling& how, Tensor& out)
      : data_(&data),
        grid_(&grid),
        out_(&out),
        rows_(how, data.shape()[2], grid.type()),
        columns_(how, data.shape()[3], grid.type()),
        channels_(data.shape()[1]),
        width_(data.shape()[3]),
        plane_(data.extent(2, 4)),
        positions_(out.extent(2, 4)) {}

  void copy_nearest() const {
    for_each_image([&](int64_t image) {
      for_each_tile(image, [&](int64_t first, int64_t count, const double* pairs) {
        std::array<int64_t, tile_size> starts;
        for (int64_t j = 0; j < count; ++j) {
          const int64_t row = rows_.nearest(pairs[2 * j + 1]);
          const int64_t column = columns_.nearest(pairs[2 * j]);
          starts[j] = row == no_pixel || column == no_pixel ? zero_run : row * width_ + column;
        }
        for (int64_t map = image * channels_; map < (image + 1) * channels_; ++map) {
          copy_runs(*data_, map * plane_, std::span(starts).first(count), 1, *out_,
                    map * positions_ + first);
        }
      });
    });
  }

  /// With `size` taps along each axis.
  template <size_t size>
  void blend() const {
    const std::optional<IntegerRounder> rounder = integer_rounder(size);
    const auto exact = [&](int64_t index) { return exact_sample<size>(index); };
    for_each_image([&](int64_t image) {
      const Scratch<double> pixels = widened_image(*data_, image);
      for_each_tile(image, [&](int64_t first, int64_t count, const double* pairs) {
        TapTable table(size * size, count);
        for (int64_t j = 0; j < count; ++j) {
          table.set(j, rows_.taps<double, size>(pairs[2 * j + 1]),
                    columns_.taps<double, size>(pairs[2 * j]), width_);
        }
        Block<double> samples;
        for (int64_t channel = 0; channel < channels_; ++channel) {
          simd::tap_loops().blend_values(&pixels[channel * plane_], table.from(0), nullptr, count,
                                         samples.data());
          const int64_t start = (image * channels_ + channel) * positions_ + first;
          if (rounder) {
            rounder->store(samples.data(), count, *out_, start, exact);
          } else {
            store(samples.data(), count, *out_, start);
          }
        }
      });
    });
  }

 private:
  double position_cost() const { return 10 + 2 * static_cast<double>(channels_); }

  void for_each_image(FunctionRef<void(int64_t)> visit) const {
    parallel_for_coarse(out_->shape()[0], position_cost() * static_cast<double>(positions_),
                        [&](int64_t begin, int64_t end) {
                          for (int64_t image = begin; image < end; ++image) visit(image);
                        });
  }

  /// Calls `visit(first, count, pairs)` on runs of positions, with their grid values.
  void for_each_tile(int64_t image,
                     FunctionRef<void(int64_t, int64_t, const double*)> visit) const {
    parallel_for(positions_, position_cost(), [&](int64_t begin, int64_t end) {
      for_each_block(begin, end, tile_size, [&](int64_t first, int64_t count) {
        Block<double> pairs;
        load(*grid_, 2 * (image * positions_ + first), 2 * count, pairs.data());
        visit(first, count, pairs.data());
      });
    });
  }

  std::optional<IntegerRounder> integer_rounder(size_t size) const {
    if (!is_integer(out_->type())) return std::nullopt;
    const double step = 2 * common_denominator(*grid_);
    const double per_axis = size == 2 ? step : 4 * step * step * step;
    return IntegerRounder(*data_, /*gain=*/2, per_axis * per_axis, /*roundings=*/48);
  }

  template <size_t size>
  Rational exact_sample(int64_t index) const {
    const int64_t map = index / positions_;
    const int64_t pair = 2 * (map / channels_ * positions_ + index % positions_);
    const auto rows = rows_.taps<Rational, size>(element<double>(*grid_, pair + 1));
    const auto columns = columns_.taps<Rational, size>(element<double>(*grid_, pair));
    Rational sum;
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j < size; ++j) {
        if (rows.weights[i] == 0 || columns.weights[j] == 0) continue;
        const int64_t source = map * plane_ + rows.pixels[i] * width_ + columns.pixels[j];
        sum += rows.weights[i] * columns.weights[j] * exact_element(*data_, source);
      }
    }
    return sum;
  }

  const Tensor* data_;
  const Tensor* grid_;
  Tensor* out_;
  GridAxis rows_;
  GridAxis columns_;
  int64_t channels_;
  int64_t width_;
  int64_t plane_;
  int64_t positions_;
};

}  // namespace

int64_t GridSampling::pixel(int64_t coordinate, int64_t extent) const {
  if (extent == 0) return no_pixel;
  if (padding == GridPadding::zeros) {
    return coordinate >= 0 && coordinate < extent ? coordinate : no_pixel;
  }
  if (padding == GridPadding::border || extent == 1) {
    return std::clamp<int64_t>(coordinate, 0, extent - 1);
  }
  const int64_t period = 2 * (align_corners ? extent - 1 : extent);
  const int64_t phase = (coordinate % period + period) % period;
  return phase < extent ? phase : period - phase - (align_corners ? 0 : 1);
}

void grid_sample(const Tensor& data, const Tensor& grid, const GridSampling& how, Tensor& out) {
  if (out.size() == 0) return;
  const GridSampler sampler(data, grid, how, out);
  switch (how.filter) {
    case GridFilter::bilinear: return sampler.blend<2>();
    case GridFilter::bicubic: return sampler.blend<4>();
    case GridFilter::nearest: return sampler.copy_nearest();
  }
}

}  // namespace opref::reference
