#include "opref/reference/softmax.h"

#include "simd/loops.h"
#include "src/slices.h"

namespace opref::reference {

void softmax(const Tensor& x, size_t axis, Tensor& out) {
  transform_slices(x, {&axis, 1}, 1.5, out, simd::loops().slices->softmax);
}

void log_softmax(const Tensor& x, size_t axis, Tensor& out) {
  transform_slices(x, {&axis, 1}, 1.5, out, simd::loops().slices->log_softmax);
}

}  // namespace opref::reference
