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
/// Unfolded elements to aim at, and to stay below if a single row allows.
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

/// The copies of the input that a band needs: `[channel, inner tap, phase, row, inner position]`.
/// First-axis taps whose offsets are equal modulo the stride read the same rows, and share a phase.
class Unfolder {
 public:
  Unfolder(const Tensor& data, const Window& window, const Shape& positions)
      : data_(data),
        window_(window),
        positions_(positions),
        outer_(window[0]),
        row_size_(element_count(std::span(positions).subspan(1))),
        period_(outer_.stride / std::gcd(outer_.stride, outer_.dilation)),
        phases_(std::min(period_, outer_.taps)),
        halo_((outer_.span() - 1) / outer_.stride) {
    for (const WindowAxis& axis : std::span(window).subspan(1)) inner_taps_.push_back(axis.taps);
    inner_count_ = element_count(inner_taps_);
    // Far-apart taps would drag in more rows between them than they read.
    if (halo_ > 4 * outer_.taps + positions[0]) {
      period_ = phases_ = outer_.taps;
      halo_ = 0;
    }
  }

  int64_t row_size() const { return row_size_; }
  int64_t channel_size(int64_t rows) const {
    return element_count(Shape{inner_count_, phases_, rows + halo_, row_size_});
  }

  std::vector<int64_t> term_offsets(int64_t channels, int64_t rows) const {
    std::vector<int64_t> offsets;
    for (int64_t tap = 0; tap < outer_.taps; ++tap) {
      const int64_t phase = tap % period_;
      const int64_t shift = (tap - phase) * outer_.dilation / outer_.stride;
      for (int64_t inner = 0; inner < inner_count_; ++inner) {
        offsets.push_back(((inner * phases_ + phase) * (rows + halo_) + shift) * row_size_);
      }
    }
    return for_each_channel(offsets, channels, channel_size(rows));
  }

  static std::vector<int64_t> for_each_channel(const std::vector<int64_t>& taps, int64_t channels,
                                               int64_t stride) {
    std::vector<int64_t> offsets;
    offsets.reserve(channels * taps.size());
    for (int64_t channel = 0; channel < channels; ++channel) {
      for (const int64_t tap : taps) offsets.push_back(channel * stride + tap);
    }
    return offsets;
  }

  /// Unfolds `rows` output rows from row `top` on, for `channels` planes from `first_plane` on.
  Tensor unfold(int64_t first_plane, int64_t channels, int64_t top, int64_t rows,
                const Tensor& padding) const {
    Tensor result(data_.type(), {channels * channel_size(rows)});
    copy_box(result.shape(), padding, {0, {0}}, result, {0, {1}});

    Shape copy_shape = positions_;
    copy_shape[0] = rows + halo_;
    const Layout in_copy = dense_layout(copy_shape);
    const Layout in_data = dense_layout(data_.shape());
    for (int64_t copy = 0; copy < inner_count_ * phases_; ++copy) {
      Shape taps = coordinates(copy / phases_, inner_taps_);
      taps.insert(taps.begin(), copy % phases_);
      Shape box{channels};
      Layout source{first_plane * in_data.strides[1], {in_data.strides[1]}};
      Layout target{copy * copy_shape[0] * row_size_, {channel_size(rows)}};
      for (size_t i = 0; i < window_.size(); ++i) {
        const WindowAxis& axis = window_[i];
        const int64_t start =
            (i == 0 ? top * axis.stride : 0) + taps[i] * axis.dilation - axis.pad_begin;
        const Clipped inside(start, axis.stride, copy_shape[i], data_.shape()[i + 2]);
        box.push_back(std::max<int64_t>(inside.last - inside.first, 0));
        if (box.back() == 0) break;
        source.offset += (start + inside.first * axis.stride) * in_data.strides[i + 2];
        source.strides.push_back(box.back() == 1 ? 0 : axis.stride * in_data.strides[i + 2]);
        target.offset += inside.first * in_copy.strides[i];
        target.strides.push_back(in_copy.strides[i]);
      }
      copy_box(std::move(box), data_, std::move(source), result, std::move(target));
    }
    return result;
  }

 private:
  const Tensor& data_;
  const Window& window_;
  const Shape& positions_;
  WindowAxis outer_;
  Shape inner_taps_;
  int64_t inner_count_;
  int64_t row_size_;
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
    const std::vector<int64_t> offsets = Unfolder::for_each_channel({0}, channels, plane);
    const int64_t group_size = channels * plane;
    const auto visit_groups = [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        visit({i / groups, i % groups, 1, 0, plane, &data, i * group_size, 0, offsets});
      }
    };
    return parallel_for_coarse(images * groups, cost * static_cast<double>(group_size),
                               visit_groups);
  }

  const Unfolder unfolder(data, window, positions);
  int64_t rows = std::min(positions[0], ceil_div(band_positions, unfolder.row_size()));
  while (rows > 1 && channels * unfolder.channel_size(rows) > large_band) rows = ceil_div(rows, 2);
  const int64_t bands = ceil_div(positions[0], rows);
  rows = ceil_div(positions[0], bands);
  const int64_t group_size = channels * unfolder.channel_size(rows);
  const int64_t groups_at_once = std::clamp(small_band / (group_size + 1), int64_t{1}, groups);
  const int64_t batches = ceil_div(groups, groups_at_once);
  const std::vector<int64_t> offsets = unfolder.term_offsets(channels, rows);
  const Tensor filler = make_tensor(data.type(), {}, {padding});

  const auto visit_bands = [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const int64_t image = task / (batches * bands);
      const int64_t first_group = task / bands % batches * groups_at_once;
      const int64_t count = std::min(groups_at_once, groups - first_group);
      const int64_t top = task % bands * rows;
      const Tensor values = unfolder.unfold((image * groups + first_group) * channels,
                                            count * channels, top, rows, filler);
      visit({image, first_group, count, top * unfolder.row_size(),
             std::min(rows, positions[0] - top) * unfolder.row_size(), &values, 0, group_size,
             offsets});
    }
  };
  const auto terms = static_cast<double>(groups_at_once * offsets.size());
  parallel_for_coarse(images * batches * bands,
                      cost * terms * static_cast<double>(rows * unfolder.row_size()), visit_bands);
}

}  // namespace opref::reference
