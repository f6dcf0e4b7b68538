#include "opref/reference/mvn.h"

#include "simd/loops.h"
#include "simd/slices.h"
#include "src/slices.h"

namespace opref::reference {

void subtract_mean(const Tensor& x, std::span<const size_t> axes, Tensor& out) {
  transform_slices(x, axes, 0.7, out, simd::slice_loops().subtract_mean);
}

void standardize(const Tensor& x, std::span<const size_t> axes, double inner_eps, double outer_eps,
                 Tensor& out) {
  transform_slices(x, axes, 1.0, out, [&](simd::Slices slices) {
    simd::slice_loops().standardize(slices, inner_eps, outer_eps);
  });
}

}  // namespace opref::reference
