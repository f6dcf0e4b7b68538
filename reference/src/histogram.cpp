#include "opref/reference/histogram.h"

#include <cmath>
#include <mutex>

#include "opref/reference/codec.h"
#include "opref/reference/convert.h"
#include "opref/reference/parallel.h"
#include "opref/reference/reduction.h"
#include "src/blocks.h"
#include "src/order.h"
#include "src/precise.h"

namespace opref::reference {
namespace {

/// Holds any sum of two doubles, each times a count of up to 2^40.
constexpr int exact_edge_precision = 2200;
constexpr int64_t least_piece = 1 << 16;
constexpr double nanoseconds_per_element = 2;

long double extreme(const Tensor& data, void (*reduce)(const Tensor&, AxisSet, Tensor&)) {
  Tensor result(data.type(), {});
  reduce(data, ~AxisSet{}, result);
  long double value = 0;
  load_exactly(result, 0, 1, &value);
  return value;
}

template <class Real>
BinnedRange around(long double center) {
  const auto x = static_cast<Real>(center);
  constexpr Real infinity = std::numeric_limits<Real>::infinity();
  return {std::min(x - 1, std::nextafter(x, -infinity)),
          std::max(x + 1, std::nextafter(x, infinity))};
}

/// The start of a bin, rounded up: an element reaches it exactly if it reaches the true one.
long double edge(BinnedRange range, int64_t bins, int64_t bin) {
  MPFR_DECL_INIT(low, exact_edge_precision);
  MPFR_DECL_INIT(high, exact_edge_precision);
  mpfr_set_ld(low, range.low, MPFR_RNDN);
  mpfr_set_ld(high, range.high, MPFR_RNDN);
  mpfr_mul_si(low, low, bins - bin, MPFR_RNDN);
  mpfr_mul_si(high, high, bin, MPFR_RNDN);
  mpfr_add(low, low, high, MPFR_RNDN);
  mpfr_div_si(low, low, bins, MPFR_RNDU);
  return mpfr_get_ld(low, MPFR_RNDU);
}

/// Estimates each element's bin in `Real`, and asks the exact edge only where that is too close.
template <class Real>
std::vector<int64_t> count_piece(const Tensor& data, int64_t begin, int64_t end, BinnedRange range,
                                 int64_t bins,
                                 void (*read)(const Tensor&, int64_t, int64_t, Real*)) {
  const auto low = static_cast<Real>(range.low);
  const auto high = static_cast<Real>(range.high);
  const Real scale = static_cast<Real>(bins) / (high - low);
  std::vector<int64_t> counts(bins);
  std::vector<long double> edges(bins + 1, NAN);
  const auto bin_of = [&](Real x) {
    const Real place = (x - low) * scale;
    const auto least = static_cast<int64_t>(place * (1 - 0x1p-50));
    const auto most = static_cast<int64_t>(place * (1 + 0x1p-50));
    if (least == most) return least;
    if (std::isnan(edges[most])) edges[most] = edge(range, bins, most);
    return x < edges[most] ? least : most;
  };
  for_each_block(begin, end, [&](int64_t first, int64_t count) {
    Block<Real> values;
    read(data, first, count, values.data());
    for (const Real x : std::span(values).first(count)) {
      if (low <= x && x <= high) ++counts[std::min(bin_of(x), bins - 1)];
    }
  });
  return counts;
}

}  // namespace

BinnedRange binned_range(const Tensor& data, double min, double max) {
  const bool is_narrow = is_real(data.type()) && data.type() != ElementType::f64;
  const ElementType type = is_narrow ? ElementType::f32 : ElementType::f64;
  BinnedRange range{round_to(type, min), round_to(type, max)};
  if (min == max && data.size() > 0) range = {extreme(data, reduce_min), extreme(data, reduce_max)};
  if (min == max && range.low == range.high) {
    if (is_narrow) {
      range = around<float>(range.low);
    } else if (is_real(data.type()) || data.size() == 0) {
      range = around<double>(range.low);
    } else {
      range = {range.low - 1, range.high + 1};
    }
  }
  if (!std::isfinite(range.high - range.low) || range.low >= range.high) {
    throw Error("the bins would reach from {} to {}, but need a finite range of some width",
                static_cast<double>(range.low), static_cast<double>(range.high));
  }
  return range;
}

void histogram(const Tensor& data, BinnedRange range, Tensor& out) {
  const int64_t bins = out.size();
  const long double width = range.high - range.low;
  const bool double_serves = fits_double(data.type()) && 0x1p-900 < width && width < 0x1p900;
  Tensor totals(ElementType::i64, {bins});
  std::fill_n(totals.data<int64_t>(), bins, 0);
  std::mutex mutex;
  // Each piece has counts of its own, so it must be long beside them.
  const int64_t piece = std::max({least_piece, 4 * bins, ceil_div(data.size(), num_threads())});
  const auto count_pieces = [&](int64_t first, int64_t last) {
    const int64_t begin = first * piece;
    const int64_t end = std::min(last * piece, data.size());
    const std::vector<int64_t> counts =
        double_serves ? count_piece(data, begin, end, range, bins, &load<double>)
                      : count_piece(data, begin, end, range, bins, &load_exactly);
    const std::scoped_lock lock(mutex);
    for (int64_t i = 0; i < bins; ++i) totals.data<int64_t>()[i] += counts[i];
  };
  parallel_for(ceil_div(data.size(), piece), nanoseconds_per_element * static_cast<double>(piece),
               count_pieces);
  convert(totals, out);
}

}  // namespace opref::reference
