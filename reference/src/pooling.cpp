#include "opref/reference/pooling.h"

#include <functional>
#include <limits>
#include <optional>

#include "opref/reference/codec.h"
#include "opref/reference/convert.h"
#include "opref/reference/reduction.h"
#include "src/layout.h"
#include "src/totals.h"
#include "src/unfold.h"

namespace opref::reference {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double nanoseconds_per_tap = 0.4;

Shape spatial_shape(const Tensor& x) { return {x.shape().begin() + 2, x.shape().end()}; }

/// Adjacent windows of one channel.
struct Place {
  int64_t channel;   ///< Counted over all images.
  int64_t position;  ///< Of the first window, in the flattened spatial axes.
  int64_t first;     ///< Its flat index in the output.
};

/// Calls `visit` on blocks of windows that cover `out`, from several threads.
void for_each_window_block(const Tensor& data, const Window& window, const Tensor& out,
                           double padding, FunctionRef<void(const Terms&, Place)> visit) {
  const int64_t channels = data.shape()[1];
  const int64_t plane = out.extent(2, out.rank());
  const auto visit_band = [&](const Band& band) {
    const auto list_starts = [&](int64_t first, int64_t count, int64_t* starts) {
      std::copy_n(&band.term_offsets[first], count, starts);
    };
    for (int64_t g = 0; g < band.groups; ++g) {
      const int64_t channel = band.image * channels + band.first_group + g;
      for_each_block(0, band.positions, [&](int64_t done, int64_t count) {
        const int64_t position = band.first_position + done;
        visit({band.values, band.offset + g * band.group_stride + done, count,
               std::ssize(band.term_offsets), 1, list_starts},
              {channel, position, channel * plane + position});
      });
    }
  };
  for_each_band(data, channels, window, spatial_shape(out), padding, nanoseconds_per_tap,
                visit_band);
}

/// The spatial axes, if the only window is the whole of each channel.
std::optional<AxisSet> whole_channel(const Tensor& data, const Window& window, const Tensor& out) {
  AxisSet axes;
  for (size_t i = 0; i < window.size(); ++i) {
    const WindowAxis& axis = window[i];
    if (axis.taps != data.shape()[i + 2] || axis.span() != axis.taps || axis.pad_begin != 0 ||
        out.shape()[i + 2] != 1) {
      return std::nullopt;
    }
    axes.set(i + 2);
  }
  return axes;
}

/// For each position of `box` in row-major order, `item(axis, coordinate)` joined over the axes.
template <class T>
std::vector<T> outer_table(const Shape& box, T identity, const auto& join, const auto& item) {
  std::vector<T> table{identity};
  for (size_t axis = 0; axis < box.size(); ++axis) {
    std::vector<T> items(box[axis]);
    for (int64_t i = 0; i < box[axis]; ++i) items[i] = item(axis, i);
    std::vector<T> longer(table.size() * items.size());
    auto next = longer.begin();
    for (const T outer : table) {
      next = std::ranges::transform(items, next, [&](T inner) { return join(outer, inner); }).out;
    }
    table = std::move(longer);
  }
  return table;
}

/// The taps of one window that read input positions from `low` up to `high`.
struct TapsWithin {
  TapsWithin(const WindowAxis& axis, int64_t position, int64_t low, int64_t high) {
    const int64_t origin = position * axis.stride - axis.pad_begin;
    const auto taps_below = [&](int64_t limit) {
      return std::min(axis.taps, ceil_div(std::max<int64_t>(limit - origin, 0), axis.dilation));
    };
    count = taps_below(high) - taps_below(low);
    first_source = origin + taps_below(low) * axis.dilation;
  }

  int64_t count;
  int64_t first_source;
};

/// Turns the tap that a window chose into an index of the data. Offsets within a channel are
/// unsigned, since those of far padding may wrap.
class Indexer {
 public:
  Indexer(const Tensor& data, const Window& window, size_t index_axis, const Tensor& out)
      : channel_size_(data.extent(2, data.rank())),
        modulus_(std::max<int64_t>(data.extent(index_axis, data.rank()), 1)) {
    const Shape extents = spatial_shape(data);
    const Layout layout = dense_layout(extents);
    const auto offset = [&](size_t axis, int64_t source) {
      return static_cast<uint64_t>(source) * layout.strides[axis];
    };
    Shape taps;
    for (const WindowAxis& axis : window) taps.push_back(axis.taps);
    taps_ = outer_table<uint64_t>(taps, 0, std::plus{}, [&](size_t i, int64_t tap) {
      return offset(i, tap * window[i].dilation);
    });
    const Shape positions = spatial_shape(out);
    origins_ = outer_table<uint64_t>(positions, 0, std::plus{}, [&](size_t i, int64_t position) {
      return offset(i, position * window[i].stride - window[i].pad_begin);
    });
    // An axis without data takes the whole sum below zero.
    first_elements_ =
        outer_table<int64_t>(positions, 0, std::plus{}, [&](size_t i, int64_t position) {
          const TapsWithin inside(window[i], position, 0, extents[i]);
          return inside.count > 0 ? inside.first_source * layout.strides[i] : -max_elements;
        });
    for (int64_t& first : first_elements_) first = std::max<int64_t>(first, 0);
  }

  /// `best` comes from `first_greatest`.
  template <class Word>
  void store_indices(const Folded<Word>& best, Word padding, int64_t count, Place place,
                     Tensor& indices) const {
    const uint64_t base = place.channel * channel_size_ % modulus_;
    const uint64_t* origins = &origins_[place.position];
    const int64_t* first_elements = &first_elements_[place.position];
    Block<uint64_t> results;
    for (int64_t i = 0; i < count; ++i) {
      // If no tap rose above the padding, all the window's elements tie.
      const uint64_t chosen = origins[i] + taps_[static_cast<int64_t>(best.notes[i])];
      const uint64_t first = first_elements[i];
      results[i] = base + (best.values[i] == padding ? first : chosen);
    }
    for (int64_t i = 0; modulus_ < channel_size_ && i < count; ++i) results[i] %= modulus_;
    store(results.data(), count, indices, place.first);
  }

 private:
  int64_t channel_size_;
  int64_t modulus_;
  std::vector<uint64_t> taps_;           ///< Where each tap lies, from the first.
  std::vector<uint64_t> origins_;        ///< Where each window's first tap lies.
  std::vector<int64_t> first_elements_;  ///< Where its first tap on the data does, or 0.
};

/// The data in a type that can be padded with -inf.
Tensor paddable(const Tensor& data) {
  const bool lacks_infinity = is_real(data.type()) && round_to(data.type(), -infinity) != -infinity;
  return lacks_infinity ? converted(data, ElementType::f32) : data;
}

}  // namespace

void max_pool(const Tensor& data, const Window& window, Tensor& out) {
  if (const auto axes = whole_channel(data, window, out)) return reduce_max(data, *axes, out);
  for_each_window_block(
      paddable(data), window, out, -infinity,
      [&](const Terms& terms, Place place) { store_maxima(terms, out, place.first); });
}

void max_pool(const Tensor& data, const Window& window, size_t index_axis, Tensor& out,
              Tensor& indices) {
  if (out.size() == 0) return;
  const Indexer indexer(data, window, index_axis, out);
  const Tensor source = paddable(data);
  with_order_folds(data.type(), [&]<class Word>(const simd::OrderFolds<Word>& order) {
    const auto padding = element<Word>(make_tensor(source.type(), {}, {-infinity}), 0);
    const auto finish = [&](const Terms& terms, Place place) {
      Folded<Word> best;
      fold(order.first_greatest, terms, best);
      store(best.values.data(), terms.results, out, place.first);
      indexer.store_indices(best, padding, terms.results, place, indices);
    };
    for_each_window_block(source, window, out, -infinity, finish);
  });
}

void avg_pool(const Tensor& data, const Window& window, bool exclude_pad, Tensor& out) {
  if (out.size() == 0) return;
  if (const auto axes = whole_channel(data, window, out)) return reduce_mean(data, *axes, out);
  const auto counted_taps = [&](size_t i, int64_t position) {
    const WindowAxis& axis = window[i];
    const int64_t low = exclude_pad ? 0 : -axis.pad_begin;
    const int64_t high = data.shape()[i + 2] + (exclude_pad ? 0 : axis.pad_end);
    return static_cast<double>(TapsWithin(axis, position, low, high).count);
  };
  const auto divisors = outer_table<double>(spatial_shape(out), 1, std::multiplies{}, counted_taps);
  // Adding -0 changes no sum, not even in its sign.
  const double padding = exclude_pad ? -0.0 : 0.0;
  for_each_window_block(data, window, out, padding, [&](const Terms& terms, Place place) {
    store_means(terms, &divisors[place.position], out, place.first);
  });
}

}  // namespace opref::reference
