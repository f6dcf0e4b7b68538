#include "opref/ops/transpose.h"

#include <algorithm>
#include <numeric>

#include "opref/reference/movement.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v1 {

Types Transpose::infer(Operands in) {
  const Dimension length = list_length(in[1], "input_order", "C1");
  require(length.min <= int64_t{max_rank}, "C1", "input_order has {} entries", length);
  if (!in[0].shape().has_rank() && (length == 0 || !length.is_static())) return {in[0].shape()};
  const Dimensions data = in[0].shape().or_rank(length.min).dimensions();
  const int64_t rank = std::ssize(data);
  if (length == 0 || !length.contains(rank)) {
    require(length.contains(0), "C1", "input_order has {} entries for {} axes", length, rank);
    return {PartialShape(Dimensions(data.rbegin(), data.rend()))};
  }

  const Intervals order = list_entries(in[1], rank);
  Dimensions result;
  for (const Interval entry : order) {
    const Interval axes = require(intersect(entry, {0, rank - 1}), "C2",
                                  "input_order has {}, which is outside 0 to {}", entry, rank - 1);
    require(!entry.is_static() || std::ranges::count(order, entry) == 1, "C2",
            "input_order repeats {}", entry);
    Dimension extent = data[axes.min];
    for (int64_t axis = axes.min; axis <= axes.max; ++axis) extent = hull(extent, data[axis]);
    result.push_back(extent);
  }
  return {PartialShape(result)};
}

void Transpose::evaluate(Inputs in, Outputs out) {
  Integers order = to_indices(in[1]);
  if (order.empty()) {
    order.resize(in[0].rank());
    std::iota(order.rbegin(), order.rend(), 0);
  }
  reference::transpose(in[0], order, out[0]);
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Transpose);
