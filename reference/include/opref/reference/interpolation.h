#pragma once

#include <cstdint>
#include <vector>

#include "opref/reference/tensor.h"

namespace opref::reference {

/// Where an output position lies in the input. @see Interpolate_11.md
enum class CoordinateMode : uint8_t {
  half_pixel,
  pytorch_half_pixel,
  asymmetric,
  tf_half_pixel_for_nn,
  align_corners,
};

/// How a coordinate becomes a pixel. @see Interpolate_11.md
enum class NearestMode : uint8_t { round_prefer_floor, round_prefer_ceil, floor, ceil, simple };

/// How pixels are weighted by their distance from a coordinate.
enum class Filter : uint8_t {
  nearest,   ///< One pixel is copied.
  triangle,  ///< Linearly, up to a distance of 1.
  cubic,     ///< By Keys' filter, up to a distance of 2.
  area,      ///< By their overlap with the output pixel.
};

/// What becomes of one axis.
struct ResizedAxis {
  int64_t extent = 0;         ///< Of the data.
  int64_t pad_begin = 0;      ///< The zeros before the data.
  int64_t padded = 0;         ///< The extent with the zeros on both sides.
  int64_t size = 0;           ///< Of the output.
  double scale = 0;           ///< From 2^-24 to 2^40; or 0, which stands for `size` / `padded`.
  bool is_stretched = false;  ///< Whether the filter's distances are multiplied by the scale.

  /// Otherwise the padded axis is copied.
  bool is_resized() const { return size != padded; }
  /// Whether it is resized by a scale below 1.
  bool shrinks() const { return is_resized() && (scale != 0 ? scale < 1 : size < padded); }
};

/// A resize of each axis by one filter.
struct Interpolation {
  Filter filter = Filter::nearest;                          ///< How pixels are weighted.
  CoordinateMode coordinates = CoordinateMode::half_pixel;  ///< Where the samples lie.
  NearestMode rounding = NearestMode::round_prefer_floor;   ///< For the filter `nearest`.
  double cube_coeff = 0;                                    ///< For the filter `cubic`.
  /// Whether pixels beyond the ends are left out, and the other weights divided by their sum.
  /// Otherwise the end pixels repeat.
  bool renormalizes = false;
  std::vector<ResizedAxis> axes;  ///< One for each axis of the data.
};

/// Where the samples of a resized axis lie in the padded input, rounded to double.
struct Footprint {
  double start;  ///< The coordinate of output position 0.
  double step;   ///< From each coordinate to the next.
  double reach;  ///< The distance at which the filter ends.
};

/// The footprint along an axis that is resized and not empty.
Footprint footprint(const Interpolation& how, const ResizedAxis& axis);

/// The pixel of the padded axis that the filter `nearest` copies to each output position.
std::vector<int64_t> nearest_pixels(const Interpolation& how, const ResizedAxis& axis);

/// Resizes `data`. Floats are computed in double and rounded once. Integers are the nearest to the
/// exact result, ties to even.
void interpolate(const Tensor& data, const Interpolation& how, Tensor& out);

}  // namespace opref::reference
