#include "simd/taps.h"

#include "simd/level.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

constexpr hn::ScalableTag<double> tag;
constexpr auto lanes = static_cast<int64_t>(hn::MaxLanes(tag));

/// Calls `step(tag, first)` for vectors that cover `count` values. The last may overlap another.
void for_each_vector(int64_t count, const auto& step) {
  if (count < lanes) {
    for (int64_t first = 0; first < count; ++first) step(hn::CappedTag<double, 1>{}, first);
    return;
  }
  for (int64_t first = 0; first < count - lanes; first += lanes) step(tag, first);
  step(tag, count - lanes);
}

void blend_values(const double* values, const Taps& table, const double* factors, int64_t count,
                  double* results) {
  const Taps taps = table;  // No result can overwrite a copy.
  for_each_vector(count, [&](auto reals, int64_t j) {
    const hn::RebindToSigned<decltype(reals)> integers;
    auto sum = hn::Zero(reals);
    for (int64_t t = 0, entry = j; t < taps.taps; ++t, entry += taps.pitch) {
      const auto weight = hn::LoadU(reals, taps.weights + entry);
      const auto source = hn::LoadU(integers, taps.sources + entry);
      const auto value = hn::GatherIndex(reals, values, source - hn::Set(integers, taps.origin));
      sum = sum + hn::IfThenZeroElse(weight == hn::Zero(reals), weight * value);
    }
    hn::StoreU(factors != nullptr ? sum * hn::LoadU(reals, factors + j) : sum, reals, results + j);
  });
}

/// Up to four weighted rows, which are added in one sweep.
struct RowGroup {
  const double* rows[4];
  double weights[4];
};

template <int size>
void add_rows(const RowGroup& given, const double* so_far, int64_t length, double* results) {
  const RowGroup group = given;
  const auto sum_at = [&](auto reals, int64_t i) {
    auto sum = so_far != nullptr ? hn::LoadU(reals, so_far + i) : hn::Zero(reals);
    for (int k = 0; k < size; ++k) {
      sum = sum + hn::Set(reals, group.weights[k]) * hn::LoadU(reals, group.rows[k] + i);
    }
    return sum;
  };
  // The last vector overlaps the one before it, so it reads its sums before they change.
  const auto last = sum_at(tag, length - lanes);
  for (int64_t i = 0; i < length - lanes; i += lanes) hn::StoreU(sum_at(tag, i), tag, results + i);
  hn::StoreU(last, tag, results + length - lanes);
}

void blend_rows(const double* values, const Taps& taps, int64_t length, int64_t count,
                double* results) {
  static constexpr decltype(&add_rows<0>) adders[] = {add_rows<0>, add_rows<1>, add_rows<2>,
                                                      add_rows<3>, add_rows<4>};
  for (int64_t j = 0; j < count; ++j, results += length) {
    RowGroup group{};
    int size = 0;
    const double* so_far = nullptr;
    for (int64_t t = 0, entry = j; t < taps.taps; ++t, entry += taps.pitch) {
      if (taps.weights[entry] == 0) continue;
      if (size == 4) {
        add_rows<4>(group, so_far, length, results);
        so_far = results;
        size = 0;
      }
      group.rows[size] = values + (taps.sources[entry] - taps.origin) * length;
      group.weights[size++] = taps.weights[entry];
    }
    adders[size](group, so_far, length, results);
  }
}

}  // namespace

const TapLoops& tap_loops() {
  static_assert(lanes <= least_blended_row);
  static constexpr TapLoops loops{blend_values, blend_rows};
  return loops;
}

}  // namespace opref::simd::OPREF_LEVEL
