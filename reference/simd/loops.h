#pragma once

#include <cstddef>
#include <cstdint>

#include "opref/reference/element_type.h"
#include "simd/compensated.h"

/// @file
/// The vector loops that each instruction-set level exports. They take raw pointers and use no
/// standard containers: an inline function that two levels shared could reach the wrong CPU.

namespace opref::simd {

/// Conversions between one element type and the wide types. Packed types come as one code a byte.
struct Codec {
  void (*to_double)(const void* codes, int64_t count, double* values);
  void (*from_double)(const double* values, int64_t count, void* codes);
  /// Null except for the 16-bit floats, which convert faster without a detour through double.
  void (*to_float)(const void* codes, int64_t count, float* values);
  void (*from_float)(const float* values, int64_t count, void* codes);
  /// Null for real types.
  void (*to_integer)(const void* codes, int64_t count, uint64_t* values);
  void (*from_integer)(const uint64_t* values, int64_t count, void* codes);
  /// The rounding test, for floats narrower than f64. Lists each i at which an error of
  /// `scale * |magnitudes[i]|` could change how a finite `values[i]` rounds; returns how many.
  int64_t (*find_undecided)(const double* values, const double* magnitudes, double scale,
                            int64_t count, int32_t* indices);
};

using MapLoop = void (*)(const void* const* arguments, int64_t count, void* results);

/// One formula of formulas/ on each number type; null where it has no such form.
struct FormulaLoops {
  /// By `ElementType`, on elements as tensors store them. The loops of f64, i64 and u64 serve the
  /// types that have none. That of f64 is within a few ULP, for all arguments.
  MapLoop stored[element_traits.size()];
  /// On doubles that fit f32: within `quick_error`, or settled.
  MapLoop quick;
  /// Whether results are booleans. Otherwise they have the arguments' type.
  bool is_predicate;
};

/// Sums of products read straight from f32 or double memory. Each adds to `sums` and adds the
/// terms' absolute values to `magnitudes`.
template <class T>
struct ThinLoops {
  /// sums[j] += weights[k] * rows[k][j], over k < terms.
  void (*combine_rows)(const double* weights, const T* const* rows, int64_t terms, int64_t count,
                       double* sums, double* magnitudes);
  /// sums[0] += weights[k] * row[k], over k < terms.
  void (*dot)(const double* weights, const T* row, int64_t terms, double* sums, double* magnitudes);
};

/// Eigen's matrix kernel and the packing that feeds it. A packed factor is a run of panels; a
/// panel holds, for each term in turn, that term of a few adjacent lines.
struct ProductLoops {
  int64_t row_panel;     ///< Lines in a panel of the left factor.
  int64_t column_panel;  ///< Lines in a panel of the right factor; the last may be narrower.
  int64_t lanes;         ///< Columns come in multiples of this.
  /// Packs one panel from `width` lines that lie `stride` apart. Adds each line's squares.
  void (*pack_lines)(const double* lines, int64_t stride, int64_t width, int64_t terms,
                     double* panel, double* squares);
  /// Packs term `term` of all `count` lines into their panels. Adds each line's square.
  void (*pack_term)(const double* values, int64_t count, int64_t width, int64_t term, int64_t terms,
                    double* panels, double* squares);
  /// sums[i * stride + j] += left line i times right line j.
  void (*multiply)(const double* left, const double* right, int64_t rows, int64_t columns,
                   int64_t terms, double* sums, int64_t stride);
  /// Adds the terms to a compensated sum.
  void (*compensate)(const double* terms, int64_t count, CompensatedSum<double>& sum);
  ThinLoops<float> thin_f32;
  ThinLoops<double> thin_f64;
};

/// `count` slices of `length` doubles.
struct Slices {
  double* values;
  int64_t count;
  int64_t length;
  /// 0 if the slices lie end to end. Otherwise they lie side by side, and this is the distance
  /// between two elements of one slice.
  int64_t pitch = 0;
};

/// What turns one query's products with the keys into its scores.
struct Scoring {
  double scale;
  const double* mask;  ///< One value for each key, or null.
  bool mask_is_boolean;
  double sink;          ///< One more score, which has no key; -inf for none.
  double least_weight;  ///< What a finite score gets if its exponential underflows.
};

/// The constants of (x - `center`) * `factor` + `shift`: numbers, or an array of each.
template <class T>
struct Affine {
  T center;
  T factor;
  T shift;
};

/// The constants of x / (`bias` + `scale` * sum)^`exponent`. The exponent is positive and finite.
struct Damping {
  double bias;
  double scale;
  double exponent;
};

/// Composites on slices, in place. A slice's result does not depend on its neighbours.
struct SliceLoops {
  void (*softmax)(Slices slices);
  void (*log_softmax)(Slices slices);
  void (*subtract_mean)(Slices slices);
  /// Subtracts the mean, and divides by sqrt(variance + `inner_eps`) + `outer_eps`.
  void (*standardize)(Slices slices, double inner_eps, double outer_eps);
  /// Divides by sqrt(max(sum of squares + `added`, `least`)).
  void (*normalize_l2)(Slices slices, double added, double least);
  void (*rescale)(double* values, int64_t count, Affine<double> by);
  void (*rescale_each)(double* values, int64_t count, Affine<const double*> by);
  void (*damp)(double* values, const double* sums, int64_t count, Damping by);
  /// Replaces products with softmax's numerators, and returns its denominator.
  double (*weigh_keys)(double* products, int64_t count, const Scoring& scoring);
  void (*divide)(double* values, int64_t count, double divisor);
  bool (*all_finite)(const double* values, int64_t count);
};

struct ColorLoops;  // In colors.h.
struct FoldLoops;   // In folds.h.

/// All that a level exports, beside its formulas.
struct Loops {
  const Codec* codecs;  ///< By `ElementType`.
  const ProductLoops* product;
  const SliceLoops* slices;
  const ColorLoops* colors;
  const FoldLoops* folds;
  /// Repeats a word over `bytes` bytes, and over up to 63 more.
  void (*fill)(uint64_t word, int64_t bytes, void* to);
};

/// The loops of the level in use.
const Loops& loops();

inline const Codec& codec_of(ElementType type) { return loops().codecs[static_cast<size_t>(type)]; }

}  // namespace opref::simd
