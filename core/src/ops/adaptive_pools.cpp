#include "opref/ops/adaptive_pools.h"

#include <numeric>

#include "opref/reference/adaptive_pooling.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

PartialShape pooled_shape(Operands in) {
  const PartialShape& data = in[0].shape();
  const Dimension spatial = data.has_rank() ? std::ssize(data.dimensions()) - 2 : Dimension();
  const Dimension allowed = require(intersect(spatial, {1, 3}), "C1",
                                    "data has shape {}, but must have 3 to 5 axes", data);
  const Dimension axes =
      require(intersect(allowed, list_length(in[1], "output_shape", "C2")), "C2",
              "output_shape has shape {}, which does not suit data {}", in[1].shape(), data);
  if (!axes.is_static()) return PartialShape::unknown_rank();

  PartialShape result = data.or_rank(axes.min + 2);
  const Intervals sizes = list_entries(in[1], axes.min);
  for (size_t i = 0; i < sizes.size(); ++i) {
    result[i + 2] =
        require(intersect(sizes[i], Dimension()), "C3", "output_shape[{}] is negative", i);
  }
  return result;
}

}  // namespace

Types v8::AdaptiveAvgPool::infer(Operands in) { return {pooled_shape(in)}; }

void v8::AdaptiveAvgPool::evaluate(Inputs in, Outputs out) {
  reference::adaptive_avg_pool(in[0], out[0]);
}

int64_t v8::AdaptiveAvgPool::terms(Inputs in) {
  int64_t most = 1;
  size_t axis = 2;
  for (const int64_t windows : to_indices(in[1])) {
    const int64_t extent = in[0].shape()[axis++];
    // A window starts at most this many `windows`-ths into an element.
    const int64_t lag = windows - std::gcd(extent, windows);
    if (windows > 0) most *= (lag + extent + windows - 1) / windows;
  }
  return most;
}

Types v8::AdaptiveMaxPool::infer(Operands in) {
  const PartialShape shape = pooled_shape(in);
  return {shape, shape};
}

void v8::AdaptiveMaxPool::evaluate(Inputs in, Outputs out) {
  reference::adaptive_max_pool(in[0], out[0], out[1]);
}

}  // namespace opref

OPREF_DEFINE_OP(v8::AdaptiveAvgPool);
OPREF_DEFINE_OP(v8::AdaptiveMaxPool);
