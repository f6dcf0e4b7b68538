#pragma once

#include <cstdint>

#include "simd/compensated.h"
#include "simd/levels.h"

/// @file
/// The vector loops of matrix products.

namespace opref::simd {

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

OPREF_DECLARE_LOOPS(ProductLoops, product_loops)

}  // namespace opref::simd
