#pragma once

#include "src/elementwise.h"

namespace opref::reference {

/// Gives each integer of `x` the value of the integer type of `out` that is nearest to a function
/// of it, or 0 where that is NaN. The function is `in_double` within a few ULP, and `precise` in
/// MPFR.
void map_to_nearest_integers(simd::MapLoop in_double, Precise (*precise)(const Precise&),
                             const Tensor& x, Tensor& out);

/// Applies a tested formula of one argument, and rounds correctly to integer types too.
template <class F>
void apply_nearest(Tensor& out, const Tensor& x) {
  if (is_real(x.type())) return apply<F>(out, x);
  map_to_nearest_integers(
      simd::formula_loops<F>().stored[static_cast<size_t>(ElementType::f64)],
      [](const Precise& value) { return F::real(value); }, x, out);
}

}  // namespace opref::reference
