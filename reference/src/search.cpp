#include <cmath>
#include <functional>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "opref/reference/sorting.h"  // IWYU pragma: associated
#include "src/blocks.h"
#include "src/memory.h"
#include "src/order.h"

namespace opref::reference {
namespace {

template <class Key>
using KeyLoader = void (*)(const Tensor& tensor, int64_t first, int64_t count, Key* keys);

/// Keys for a 64-bit integer type against another type. Infinity moves in to make room for NaN.
void load_mixed_keys(const Tensor& tensor, int64_t first, int64_t count, long double* keys) {
  constexpr long double far = std::numeric_limits<long double>::max();
  load_exactly(tensor, first, count, keys);
  for (long double& key : std::span(keys, count)) {
    key = std::isnan(key) ? HUGE_VALL : std::min(key, far);
  }
}

/// Bisects for a block of values at once, so that no step waits for the one before or branches.
template <class Key, class Below>
void search(const Tensor& boundaries, const Tensor& values, KeyLoader<Key> load_as_keys,
            Below is_below, Tensor& out) {
  const int64_t length = boundaries.shape().back();
  const int64_t rows = boundaries.extent(0, boundaries.rank() - 1);
  const int64_t share = values.size() / rows;
  const Scratch<Key> scratch(boundaries.size());
  Key* const sorted = scratch.data();
  parallel_for(rows, static_cast<double>(length), [&](int64_t begin, int64_t end) {
    load_as_keys(boundaries, begin * length, (end - begin) * length, sorted + begin * length);
    for (int64_t row = begin; row < end; ++row) {
      const std::span keys(sorted + row * length, length);
      if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
    }
  });

  const auto search_block = [&](int64_t first, int64_t count) {
    Block<Key> keys;
    Block<int64_t> starts;
    load_as_keys(values, first, count, keys.data());
    for (int64_t done = 0, row = first / share; done < count; ++row) {
      const int64_t end = std::min(count, (row + 1) * share - first);
      std::fill(starts.data() + done, starts.data() + end, row * length);
      done = end;
    }
    Block<int64_t> places = starts;
    for (int64_t left = length; left > 0; left /= 2) {
      const Key* const probes = sorted + (left - 1) / 2;
      const int64_t step = left - left / 2;
      for (int64_t i = 0; i < count; ++i) {
        places[i] += step & -static_cast<int64_t>(is_below(probes[places[i]], keys[i]));
      }
    }
    Block<double> counts;
    for (int64_t i = 0; i < count; ++i) counts[i] = static_cast<double>(places[i] - starts[i]);
    store(counts.data(), count, out, first);
  };
  parallel_for(values.size(), 2 + std::log2(length + 1),
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, search_block); });
}

}  // namespace

void count_below(const Tensor& boundaries, const Tensor& values, bool counts_equal, Tensor& out) {
  if (values.size() == 0) return;
  const auto search_by = [&]<class Key>(KeyLoader<Key> loader) {
    if (counts_equal) return search(boundaries, values, loader, std::less_equal{}, out);
    search(boundaries, values, loader, std::less{}, out);
  };
  const bool both_fit = fits_double(boundaries.type()) && fits_double(values.type());
  if (both_fit || boundaries.type() == values.type()) return search_by(&load_keys);
  search_by(&load_mixed_keys);
}

}  // namespace opref::reference
