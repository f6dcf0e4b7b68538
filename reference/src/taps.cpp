#include "src/taps.h"

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"

namespace opref {

Scratch<double> reference::widened_image(const Tensor& data, int64_t image) {
  const int64_t size = data.extent(1, data.rank());
  Scratch<double> values(size + 1);
  values[size] = 0;
  parallel_for(size, 0.3, [&](int64_t begin, int64_t end) {
    load(data, image * size + begin, end - begin, &values[begin]);
  });
  return values;
}

}  // namespace opref
