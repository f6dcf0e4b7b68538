#include "simd/level.h"

namespace opref::simd::OPREF_LEVEL {

Loops level_loops() {
  return {codec_loops(), formula_loops(), product_loops(), slice_loops(), fold_loops()};
}

}  // namespace opref::simd::OPREF_LEVEL
