#include "opref/reference/reduction.h"

#include "src/reducer.h"
#include "src/totals.h"

namespace opref::reference {

int64_t reduced_count(const Tensor& data, AxisSet axes) {
  int64_t count = 1;
  for (size_t axis = 0; axis < data.rank(); ++axis) count *= axes[axis] ? data.shape()[axis] : 1;
  return count;
}

void reduce_sum(const Tensor& data, AxisSet axes, Tensor& out) {
  reduce(data, axes, &store_sums, out);
}

void reduce_mean(const Tensor& data, AxisSet axes, Tensor& out) {
  Block<double> counts;
  counts.fill(static_cast<double>(reduced_count(data, axes)));
  const auto finish = [&](const Terms& terms, Tensor& means, int64_t first) {
    store_means(terms, counts.data(), means, first);
  };
  reduce(data, axes, finish, out);
}

void reduce_prod(const Tensor& data, AxisSet axes, Tensor& out) {
  reduce(data, axes, &store_products, out);
}

void reduce_l1(const Tensor& data, AxisSet axes, Tensor& out) {
  reduce(data, axes, &store_absolute_sums, out);
}

void reduce_l2(const Tensor& data, AxisSet axes, Tensor& out) {
  reduce(data, axes, &store_norms, out);
}

void reduce_max(const Tensor& data, AxisSet axes, Tensor& out) {
  reduce(data, axes, &store_maxima, out);
}

void reduce_min(const Tensor& data, AxisSet axes, Tensor& out) {
  reduce(data, axes, &store_minima, out);
}

}  // namespace opref::reference
