#include "src/unfold.h"

#include <algorithm>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"

namespace opref::reference {
namespace {

/// Positions in a band: enough for a product to amortise packing its filters.
constexpr int64_t band_positions = 1536;
/// Unfolded elements to aim at, and to stay below.
constexpr int64_t small_band = 32 << 10;
constexpr int64_t large_band = 1 << 20;

/// The `count` positions `start + i * stride` of one axis, narrowed to those inside the input.
struct Clipped {
  Clipped(int64_t start, int64_t stride, int64_t count, int64_t extent)
      : first(std::min(count, start >= 0 ? 0 : ceil_div(-start, stride))),
        last(start >= extent ? 0 : std::min(count, (extent - start - 1) / stride + 1)) {}

  int64_t first;
  int64_t last;
};

std::vector<int64_t> for_each_channel(const std::vector<int64_t>& taps, int64_t channels,
                                      int64_t stride) {
  std::vector<int64_t> offsets;
  offsets.reserve(channels * taps.size());
  for (int64_t channel = 0; channel < channels; ++channel) {
    for (const int64_t tap : taps) offsets.push_back(channel * stride + tap);
  }
  return offsets;
}

/// The copies of the input that a band needs: `[channel, inner tap, phase, row, inner position]`.
/// First-axis taps whose offsets are equal modulo the stride read the same rows, and share a phase.
class Unfolder {
 public:
  /// Picks the shape of the bands for groups of `channels`.
  Unfolder(const Tensor& data, const Window& window, const Shape& positions, int64_t channels)
      : data_(&data),
        window_(&window),
        outer_(window[0]),
        band_(positions),
        period_(outer_.stride / std::gcd(outer_.stride, outer_.dilation)),
        phases_(std::min(period_, outer_.taps)),
        halo_((outer_.span() - 1) / outer_.stride) {
    for (const WindowAxis& axis : std::span(window).subspan(1)) inner_taps_.push_back(axis.taps);
    // Far-apart taps would drag in more rows between them than they read.
    if (halo_ > 4 * outer_.taps + positions[0]) {
      period_ = phases_ = outer_.taps;
      halo_ = 0;
    }
    band_[0] = std::min(positions[0], ceil_div(band_positions, row_size()));
    // An axis is cut only once those before it are down to 1, so a band's positions stay adjacent.
    for (size_t axis = 0; axis < band_.size(); ++axis) {
      int64_t& extent = band_[axis];
      while (extent > 1 && channel_size() > large_band / std::max<int64_t>(channels, 1)) {
        extent = ceil_div(extent, 2);
      }
      extent = ceil_div(positions[axis], ceil_div(positions[axis], extent));
    }
  }

  const Shape& band() const { return band_; }

  int64_t channel_size() const {
    return element_count(
        std::array{element_count(inner_taps_), phases_, band_[0] + halo_, row_size()});
  }

  std::vector<int64_t> tap_offsets() const {
    std::vector<int64_t> offsets;
    for (int64_t tap = 0; tap < outer_.taps; ++tap) {
      const int64_t phase = tap % period_;
      const int64_t shift = (tap - phase) * outer_.dilation / outer_.stride;
      for (int64_t inner = 0, count = element_count(inner_taps_); inner < count; ++inner) {
        offsets.push_back(((inner * phases_ + phase) * (band_[0] + halo_) + shift) * row_size());
      }
    }
    return offsets;
  }

  /// Unfolds the band that starts at `corner`, for `channels` planes from `first_plane` on.
  Tensor unfold(int64_t first_plane, int64_t channels, const Shape& corner,
                const Tensor& padding) const {
    const int64_t channel_stride = channel_size();
    Tensor result(data_->type(), {channels * channel_stride});
    copy_box(result.shape(), padding, {0, {0}}, result, {0, {1}});

    Shape copy_shape = band_;
    copy_shape[0] += halo_;
    const int64_t copy_size = element_count(copy_shape);
    const Layout in_copy = dense_layout(copy_shape);
    const Layout in_data = dense_layout(data_->shape());
    for (int64_t copy = 0; copy * copy_size < channel_stride; ++copy) {
      Shape taps = coordinates(copy / phases_, inner_taps_);
      taps.insert(taps.begin(), copy % phases_);
      Shape box{channels};
      Layout source{first_plane * in_data.strides[1], {in_data.strides[1]}};
      Layout target{copy * copy_size, {channel_stride}};
      for (size_t i = 0; i < window_->size(); ++i) {
        const WindowAxis& axis = (*window_)[i];
        const int64_t start = corner[i] * axis.stride + taps[i] * axis.dilation - axis.pad_begin;
        const Clipped inside(start, axis.stride, copy_shape[i], data_->shape()[i + 2]);
        box.push_back(std::max<int64_t>(inside.last - inside.first, 0));
        if (box.back() == 0) break;
        source.offset += (start + inside.first * axis.stride) * in_data.strides[i + 2];
        source.strides.push_back(box.back() == 1 ? 0 : axis.stride * in_data.strides[i + 2]);
        target.offset += inside.first * in_copy.strides[i];
        target.strides.push_back(in_copy.strides[i]);
      }
      copy_box(std::move(box), *data_, std::move(source), result, std::move(target));
    }
    return result;
  }

 private:
  int64_t row_size() const { return element_count(std::span(band_).subspan(1)); }

  const Tensor* data_;
  const Window* window_;
  WindowAxis outer_;
  Shape inner_taps_;
  Shape band_;
  int64_t period_;
  int64_t phases_;
  int64_t halo_;  ///< The rows that a copy has beyond the band's.
};

bool reads_input_as_it_is(const Tensor& data, const Window& window, const Shape& positions) {
  return std::ranges::equal(positions, std::span(data.shape()).subspan(2)) &&
         std::ranges::all_of(window, [](const WindowAxis& axis) {
           return axis.taps == 1 && axis.stride == 1 && axis.pad_begin == 0;
         });
}

}  // namespace

void for_each_band(const Tensor& data, int64_t groups, const Window& window, const Shape& positions,
                   double padding, double cost, FunctionRef<void(const Band&)> visit) {
  const int64_t images = data.shape()[0];
  const int64_t plane = element_count(positions);
  if (images == 0 || groups == 0 || plane == 0) return;
  const int64_t channels = data.shape()[1] / groups;

  if (reads_input_as_it_is(data, window, positions)) {
    const std::vector<int64_t> offsets = for_each_channel({0}, channels, plane);
    const int64_t group_size = channels * plane;
    const auto visit_groups = [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        visit({i / groups, i % groups, 1, 0, plane, &data, i * group_size, 0, offsets});
      }
    };
    return parallel_for_coarse(images * groups, cost * static_cast<double>(group_size),
                               visit_groups);
  }

  const Unfolder unfolder(data, window, positions, channels);
  const Shape& band = unfolder.band();
  Shape grid(band.size());
  std::ranges::transform(positions, band, grid.begin(), ceil_div);
  const int64_t bands = element_count(grid);
  const Layout in_output = dense_layout(positions);
  const int64_t group_size = channels * unfolder.channel_size();
  const int64_t groups_at_once = std::clamp(small_band / (group_size + 1), int64_t{1}, groups);
  const int64_t batches = ceil_div(groups, groups_at_once);
  const std::vector<int64_t> offsets =
      for_each_channel(unfolder.tap_offsets(), channels, unfolder.channel_size());
  const Tensor filler = make_tensor(data.type(), {}, {padding});

  const auto visit_bands = [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const int64_t image = task / (batches * bands);
      const int64_t first_group = task / bands % batches * groups_at_once;
      const int64_t count = std::min(groups_at_once, groups - first_group);
      Shape corner = coordinates(task % bands, grid);
      int64_t first_position = 0;
      int64_t size = 1;
      for (size_t axis = 0; axis < band.size(); ++axis) {
        corner[axis] *= band[axis];
        first_position += corner[axis] * in_output.strides[axis];
        size *= std::min(band[axis], positions[axis] - corner[axis]);
      }
      const Tensor values = unfolder.unfold((image * groups + first_group) * channels,
                                            count * channels, corner, filler);
      visit({image, first_group, count, first_position, size, &values, 0, group_size, offsets});
    }
  };
  const auto terms = static_cast<double>(groups_at_once * offsets.size());
  parallel_for_coarse(images * batches * bands,
                      cost * terms * static_cast<double>(element_count(band)), visit_bands);
}

}  // namespace opref::reference
