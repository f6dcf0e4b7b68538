#include "opref/reference/deformable_convolution.h"

#include <algorithm>

#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/product.h"
#include "src/taps.h"

namespace opref::reference {
namespace {

/// A tile has enough positions to repay packing the filters, unless its samples outgrow the cache.
constexpr int64_t most_tile_positions = 192;
constexpr int64_t least_tile_positions = 16;
constexpr int64_t tile_samples = 1 << 19;

/// No tap is this far from the data.
constexpr double farthest_offset = 0x1p48;

/// Some consecutive output positions of one image.
struct Tile {
  int64_t image;
  int64_t first;
  int64_t count;
};

/// Samples the data for a tile, as `[channel, tap, position]`, and multiplies the filters by that.
class Deformer {
 public:
  Deformer(const Tensor& data, const Tensor& offsets, const Tensor& filters, const Tensor& mask,
           const Deformation& how, Tensor& out)
      : data_(&data),
        offsets_(&offsets),
        filters_(&filters),
        mask_(&mask),
        how_(&how),
        out_(&out),
        channels_(data.shape()[1]),
        plane_(data.extent(2, 4)),
        taps_(filters.extent(2, 4)),
        positions_(out.extent(2, 4)) {}

  double image_cost() const {
    const auto samples = static_cast<double>(channels_ * taps_);
    return (2 * samples + static_cast<double>(filters_->size()) / 40 + 50) *
           static_cast<double>(positions_);
  }

  void convolve(int64_t image) const {
    const int64_t limit = std::clamp(tile_samples / (channels_ * taps_ + 1), least_tile_positions,
                                     most_tile_positions);
    const int64_t size = round_up(ceil_div(positions_, ceil_div(positions_, limit)), 8);
    const int64_t tiles = ceil_div(positions_, size);
    const bool is_whole = is_integer(out_->type());
    const Scratch<double> pixels = is_whole ? Scratch<double>(1) : widened_image(*data_, image);
    const auto convolve_tiles = [&](int64_t begin, int64_t end) {
      Tensor samples(is_whole ? data_->type() : ElementType::f64, {channels_, taps_, size});
      for (int64_t i = begin; i < end; ++i) {
        const Tile tile{image, i * size, std::min(size, positions_ - i * size)};
        for (int64_t field = 0; field < how_->deformable_groups * taps_; ++field) {
          if (is_whole) {
            copy_samples(tile, field, samples);
          } else {
            blend_samples(tile, field, pixels.data(), samples);
          }
        }
        apply_filters(tile, samples);
      }
    };
    parallel_for_coarse(tiles, image_cost() / static_cast<double>(tiles), convolve_tiles);
  }

 private:
  /// A *field* is one tap of one deformable group: a channel of the mask, and two of the offsets.
  int64_t field_index(const Tile& tile, int64_t field) const {
    return tile.image * how_->deformable_groups * taps_ + field;
  }

  /// Calls `visit(channel, start)` for the field's channels, with the start of their samples.
  void for_each_channel(int64_t field, const Tensor& samples, const auto& visit) const {
    const int64_t count = channels_ / how_->deformable_groups;
    for (int64_t channel = field / taps_ * count; channel < (field / taps_ + 1) * count;
         ++channel) {
      visit(channel, (channel * taps_ + field % taps_) * samples.shape()[2]);
    }
  }

  AxisTaps<double, 2> axis_taps(size_t axis, int64_t position, int64_t tap, double offset) const {
    if (!(std::abs(offset) < farthest_offset)) return {};
    const WindowAxis& window = how_->window[axis];
    const int64_t extent = data_->shape()[axis + 2];
    const int64_t start = position * window.stride + tap * window.dilation - window.pad_begin;
    const Coordinate place(2 * start, 2 * offset);
    if (!how_->fades && (place.cell() < 0 || place.cell() >= extent)) return {};
    return taps_at<double, 2>(place, [&](int64_t pixel) {
      if (!how_->fades) return std::min(pixel, extent - 1);
      return pixel >= 0 && pixel < extent ? pixel : no_pixel;
    });
  }

  TapTable table_of(const Tile& tile, int64_t field) const {
    Block<double> down;
    Block<double> across;
    const int64_t start = 2 * field_index(tile, field) * positions_ + tile.first;
    load(*offsets_, start, tile.count, down.data());
    load(*offsets_, start + positions_, tile.count, across.data());
    const int64_t tap_row = field % taps_ / how_->window[1].taps;
    const int64_t tap_column = field % how_->window[1].taps;
    const int64_t width = out_->shape()[3];
    TapTable table(4, tile.count);
    for (int64_t j = 0, row = tile.first / width, column = tile.first % width; j < tile.count;
         ++j) {
      table.set(j, axis_taps(0, row, tap_row, down[j]), axis_taps(1, column, tap_column, across[j]),
                data_->shape()[3]);
      if (++column == width) {
        column = 0;
        ++row;
      }
    }
    return table;
  }

  void blend_samples(const Tile& tile, int64_t field, const double* pixels, Tensor& samples) const {
    const TapTable table = table_of(tile, field);
    Block<double> factors;
    if (*mask_) {
      load(*mask_, field_index(tile, field) * positions_ + tile.first, tile.count, factors.data());
    }
    for_each_channel(field, samples, [&](int64_t channel, int64_t start) {
      simd::tap_loops().blend_values(pixels + channel * plane_, table.from(0),
                                     *mask_ ? factors.data() : nullptr, tile.count,
                                     samples.data<double>() + start);
    });
  }

  /// Whole offsets put all of a sample's weight on its first tap.
  void copy_samples(const Tile& tile, int64_t field, Tensor& samples) const {
    TapTable table = table_of(tile, field);
    for (int64_t j = 0; j < tile.count; ++j) {
      if (table.weights[j] == 0) table.sources[j] = zero_run;
    }
    Block<uint64_t> factors;
    if (*mask_) {
      load(*mask_, field_index(tile, field) * positions_ + tile.first, tile.count, factors.data());
    }
    for_each_channel(field, samples, [&](int64_t channel, int64_t start) {
      copy_runs(*data_, (tile.image * channels_ + channel) * plane_,
                std::span(table.sources).first(tile.count), 1, samples, start);
      if (!*mask_) return;
      Block<uint64_t> values;
      load(samples, start, tile.count, values.data());
      for (int64_t j = 0; j < tile.count; ++j) values[j] *= factors[j];
      store(values.data(), tile.count, samples, start);
    });
  }

  /// Samples in double need sums in double, which are then rounded.
  void apply_filters(const Tile& tile, const Tensor& samples) const {
    const int64_t count = out_->shape()[1] / how_->groups;
    const int64_t terms = filters_->extent(1, 4);
    const int64_t pitch = samples.shape()[2];
    const bool is_direct = samples.type() == out_->type();
    Tensor sums = is_direct ? Tensor() : Tensor(ElementType::f64, {count, tile.count});
    for (int64_t group = 0; group < how_->groups; ++group) {
      const int64_t start = (tile.image * how_->groups + group) * count * positions_ + tile.first;
      multiply({.left = {filters_, group * count * terms, count, terms, 1},
                .right = {&samples, group * terms * pitch, tile.count, 1, pitch},
                .terms = terms,
                .out = is_direct ? out_ : &sums,
                .offset = is_direct ? start : 0,
                .row_stride = is_direct ? positions_ : tile.count});
      for (int64_t i = 0; i < count && !is_direct; ++i) {
        store(sums.data<double>() + i * tile.count, tile.count, *out_, start + i * positions_);
      }
    }
  }

  const Tensor* data_;
  const Tensor* offsets_;
  const Tensor* filters_;
  const Tensor* mask_;
  const Deformation* how_;
  Tensor* out_;
  int64_t channels_;
  int64_t plane_;
  int64_t taps_;
  int64_t positions_;
};

}  // namespace

void deformable_convolution(const Tensor& data, const Tensor& offsets, const Tensor& filters,
                            const Tensor& mask, const Deformation& how, Tensor& out) {
  if (out.size() == 0) return;
  const Deformer deformer(data, offsets, filters, mask, how, out);
  parallel_for_coarse(out.shape()[0], deformer.image_cost(), [&](int64_t begin, int64_t end) {
    for (int64_t image = begin; image < end; ++image) deformer.convolve(image);
  });
}

}  // namespace opref::reference
