#include "opref/reference/mvn.h"

#include "simd/loops.h"
#include "src/slices.h"

namespace opref::reference {

void subtract_mean(const Tensor& x, std::span<const size_t> axes, Tensor& out) {
  transform_slices(x, axes, 0.7, out, simd::loops().slices->subtract_mean);
}

void standardize(const Tensor& x, std::span<const size_t> axes, double inner_eps, double outer_eps,
                 Tensor& out) {
  transform_slices(x, axes, 1.0, out, [&](simd::Slices slices) {
    simd::loops().slices->standardize(slices, inner_eps, outer_eps);
  });
}

}  // namespace opref::reference
