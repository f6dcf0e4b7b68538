#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "opref/reference/tensor.h"
#include "simd/taps.h"
#include "src/memory.h"
#include "src/whole.h"

/// @file
/// What all ops that sample between pixels share: exact coordinates, the filters' weights, and a
/// table of them that serves every channel. `Number` is double, or a rational to settle a doubt.

namespace opref::reference {

/// A pixel that lies outside the data, and counts as 0.
inline constexpr int64_t no_pixel = -1;

/// Keys' cubic filter with coefficient `a`, in forms that do not cancel.
/// @{

/// At a distance of `t`, which is 1 - `rest`.
template <class Number>
Number inner_cubic(const Number& t, const Number& rest, double a) {
  return rest * (rest * (1 + 2 * t) - a * t * t);
}

/// At a distance of 1 + `t`, which is 2 - `rest`.
template <class Number>
Number outer_cubic(const Number& t, const Number& rest, double a) {
  return a * t * rest * rest;
}
/// @}

/// A place along an axis, without rounding: (`halves` + `rest` + `dust`) / 2.
class Coordinate {
 public:
  /// The place (`whole` + `real` + `dust`) / 2. `real` is below 2^51 in size, and `dust` is what
  /// rounding it has lost.
  Coordinate(int64_t whole, double real, double dust = 0)
      : halves_(whole + static_cast<int64_t>(nearest_whole(real))),
        rest_(real - nearest_whole(real)),
        dust_(dust) {}

  /// The pixel at or before it.
  int64_t cell() const { return (halves_ - (rest_ + dust_ < 0 ? 1 : 0)) >> 1; }

  /// The nearest pixel, ties to even.
  int64_t nearest() const {
    const double excess = rest_ + dust_;
    const bool goes_up = excess > 0 || (excess == 0 && (halves_ & 2) != 0);
    return (halves_ + (goes_up ? 1 : 0)) >> 1;
  }

  /// Its distances from the cell's pixel and from the next.
  template <class Number>
  std::array<Number, 2> distances() const {
    const auto past = static_cast<double>(halves_ - 2 * cell());
    const Number excess = Number(rest_) + dust_;
    return {(past + excess) / 2, (2 - past - excess) / 2};
  }

 private:
  int64_t halves_;
  double rest_;
  double dust_;
};

/// The pixels that one sample reads along one axis. By default it reads none.
template <class Number, size_t size>
struct AxisTaps {
  std::array<int64_t, size> pixels{};
  std::array<Number, size> weights{};
};

/// The two taps of a linear sample, or the four of a cubic one with coefficient `a`. `locate` gives
/// the pixel that a whole coordinate reads, or `no_pixel`.
template <class Number, size_t size>
AxisTaps<Number, size> taps_at(const Coordinate& place, const auto& locate, double a = 0) {
  const auto [t, rest] = place.distances<Number>();
  AxisTaps<Number, size> taps;
  if constexpr (size == 2) {
    taps.weights = {rest, t};
  } else {
    taps.weights = {outer_cubic(t, rest, a), inner_cubic(t, rest, a), inner_cubic(rest, t, a),
                    outer_cubic(rest, t, a)};
  }
  const int64_t first = place.cell() + 1 - int64_t{size / 2};
  for (size_t k = 0; k < size; ++k) {
    const int64_t pixel = locate(first + static_cast<int64_t>(k));
    taps.pixels[k] = pixel == no_pixel ? 0 : pixel;
    if (pixel == no_pixel) taps.weights[k] = 0;
  }
  return taps;
}

/// The sources and weights of `count` results. All sources must exist, even those of weight 0.
struct TapTable {
  TapTable(int64_t taps, int64_t count)
      : taps(taps), count(count), sources(taps * count), weights(taps * count) {}

  void set(int64_t result, int64_t tap, int64_t source, double weight) {
    sources[tap * count + result] = source;
    weights[tap * count + result] = weight;
  }

  /// Makes a result a sample of a plane whose rows have `width` pixels.
  template <size_t size>
  void set(int64_t result, const AxisTaps<double, size>& rows,
           const AxisTaps<double, size>& columns, int64_t width) {
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j < size; ++j) {
        const double weight = rows.weights[i] * columns.weights[j];
        set(result, static_cast<int64_t>(i * size + j),
            weight != 0 ? rows.pixels[i] * width + columns.pixels[j] : 0, weight);
      }
    }
  }

  /// The entries from result `first` on, for values that start at source `origin`.
  simd::Taps from(int64_t first, int64_t origin = 0) const {
    return {sources.data() + first, weights.data() + first, taps, count, origin};
  }

  int64_t taps;
  int64_t count;
  std::vector<int64_t> sources;
  std::vector<double> weights;
};

/// The doubles of `data[image]`, followed by a 0 so that even an empty plane has a source.
Scratch<double> widened_image(const Tensor& data, int64_t image);

}  // namespace opref::reference
