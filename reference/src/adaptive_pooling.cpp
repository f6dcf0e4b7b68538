// Adaptive windows differ in size, but are the same in every channel. So the channels are put side
// by side, where one fold serves a window in all of them.

#include "opref/reference/adaptive_pooling.h"

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "opref/reference/reduction.h"
#include "simd/folds.h"
#include "src/copier.h"
#include "src/totals.h"

namespace opref::reference {
namespace {

__extension__ using Int128 = __int128;

constexpr int64_t tile_elements = 64 << 10;
constexpr int64_t least_tile_width = 64;
constexpr double nanoseconds_per_window = 80;
constexpr double nanoseconds_per_element = 0.25;

/// The windows of one channel, as if it had three spatial axes.
class Windows {
 public:
  Windows(const Tensor& data, const Tensor& out) {
    for (size_t i = 0; i < 3; ++i) {
      const bool exists = data.rank() + i >= 5;
      extents_[i] = exists ? data.shape()[data.rank() + i - 3] : 1;
      const int64_t count = exists ? out.shape()[out.rank() + i - 3] : 1;
      for (int64_t o = 0; o < count; ++o) {
        const Int128 n = data.size() == 0 ? 0 : extents_[i];
        spans_[i].push_back({static_cast<int64_t>(o * n / count),
                             static_cast<int64_t>(((o + 1) * n + count - 1) / count)});
      }
    }
  }

  /// Lists where a window's elements lie in the channel, in row-major order.
  void list(int64_t window, std::vector<int64_t>& places) const {
    const int64_t row = window / std::ssize(spans_[2]);
    const Span deep = spans_[0][row / std::ssize(spans_[1])];
    const Span down = spans_[1][row % std::ssize(spans_[1])];
    const Span across = spans_[2][window % std::ssize(spans_[2])];
    places.resize(deep.size() * down.size() * across.size());
    auto next = places.begin();
    for (int64_t z = deep.begin; z < deep.end; ++z) {
      for (int64_t y = down.begin; y < down.end; ++y, next += across.size()) {
        std::iota(next, next + across.size(), (z * extents_[1] + y) * extents_[2] + across.begin);
      }
    }
  }

 private:
  struct Span {
    int64_t begin;
    int64_t end;

    int64_t size() const { return end - begin; }
  };

  std::array<int64_t, 3> extents_;
  std::array<std::vector<Span>, 3> spans_;
};

/// Writes one window's results in some channels to `results`, from flat index `first` on. `places`
/// says where each term lies in its channel.
using WindowFinisher = FunctionRef<void(const Terms& terms, std::span<const int64_t> places,
                                        Tensors& results, int64_t first)>;

void pool(const Tensor& data, Tensors outputs, WindowFinisher finish) {
  if (outputs[0].size() == 0) return;
  const Windows windows(data, outputs[0]);
  const int64_t channels = data.extent(0, 2);
  const int64_t plane = data.size() / channels;
  const int64_t count = outputs[0].size() / channels;
  const int64_t width = std::clamp(round_up(tile_elements / std::max(plane, count), 16),
                                   least_tile_width, block_size);
  const double cost = nanoseconds_per_window + nanoseconds_per_element *
                                                   static_cast<double>(std::min(width, channels)) *
                                                   static_cast<double>(ceil_div(plane, count) + 4);

  const auto pool_tile = [&](int64_t channel, int64_t size) {
    Tensor tile(data.type(), {plane, size});
    copy_box(tile.shape(), data, {channel * plane, {1, plane}}, tile, dense_layout(tile.shape()));
    Tensors results;
    for (const Tensor& out : outputs) results.emplace_back(out.type(), Shape{count, size});
    parallel_for(count, cost, [&](int64_t begin, int64_t end) {
      std::vector<int64_t> places;
      const auto list_starts = [&](int64_t first, int64_t runs, int64_t* starts) {
        for (int64_t i = 0; i < runs; ++i) starts[i] = places[first + i] * size;
      };
      for (int64_t window = begin; window < end; ++window) {
        windows.list(window, places);
        finish({&tile, 0, size, std::ssize(places), 1, list_starts}, places, results,
               window * size);
      }
    });
    for (size_t i = 0; i < outputs.size(); ++i) {
      copy_box({size, count}, results[i], {0, {1, size}}, outputs[i],
               {channel * count, {count, 1}});
    }
  };
  parallel_for_coarse(ceil_div(channels, width), cost * static_cast<double>(count),
                      [&](int64_t begin, int64_t end) {
                        for_each_block(begin * width, std::min(end * width, channels), width,
                                       pool_tile);
                      });
}

}  // namespace

void adaptive_avg_pool(const Tensor& data, Tensor& out) {
  if (out.extent(2, out.rank()) == 1) return reduce_mean(data, ~AxisSet(0b11), out);
  pool(data, {out},
       [](const Terms& terms, std::span<const int64_t> places, Tensors& results, int64_t first) {
         Block<double> divisors;
         std::fill_n(divisors.data(), terms.results, static_cast<double>(places.size()));
         store_means(terms, divisors.data(), results[0], first);
       });
}

void adaptive_max_pool(const Tensor& data, Tensor& out, Tensor& indices) {
  pool(data, {out, indices},
       [](const Terms& terms, std::span<const int64_t> places, Tensors& results, int64_t first) {
         Folded<double> best;
         fold(simd::fold_loops().reals.first_greatest, terms, best);
         Block<int64_t> found;
         for (int64_t i = 0; i < terms.results; ++i) {
           found[i] = places.empty() ? 0 : places[static_cast<int64_t>(best.notes[i])];
         }
         store(best.values.data(), terms.results, results[0], first);
         store(found.data(), terms.results, results[1], first);
       });
}

}  // namespace opref::reference
