#include "opref/reference/softmax.h"

#include "simd/loops.h"
#include "simd/slices.h"
#include "src/slices.h"

namespace opref::reference {

void softmax(const Tensor& x, size_t axis, Tensor& out) {
  transform_slices(x, {&axis, 1}, 1.5, out, simd::slice_loops().softmax);
}

void log_softmax(const Tensor& x, size_t axis, Tensor& out) {
  transform_slices(x, {&axis, 1}, 1.5, out, simd::slice_loops().log_softmax);
}

}  // namespace opref::reference
