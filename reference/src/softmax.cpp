#include "opref/reference/softmax.h"

#include "simd/loops.h"
#include "src/slices.h"

namespace opref::reference {

void softmax(const Tensor& x, size_t axis, Tensor& out) {
  transform_slices(x, axis, axis + 1, 1.0, out, simd::loops().slices->softmax);
}

}  // namespace opref::reference
