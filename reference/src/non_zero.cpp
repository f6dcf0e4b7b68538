#include "opref/reference/non_zero.h"

#include <atomic>

#include "opref/reference/codec.h"
#include "opref/reference/float_environment.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"

namespace opref::reference {
namespace {

/// Lists the non-zero elements of a block by their flat indices; returns how many there are.
int64_t find_non_zero(const Tensor& x, int64_t first, int64_t count, Block<int64_t>& indices) {
  Block<double> values;
  load(x, first, count, values.data());
  int64_t found = 0;
  for (int64_t i = 0; i < count; ++i) {
    indices[found] = first + i;
    found += values[i] != 0 ? 1 : 0;
  }
  return found;
}

/// Turns rising flat indices into their coordinates along one axis, dividing only where the
/// coordinate changes by more than the index does.
void to_coordinates(const int64_t* indices, int64_t count, int64_t extent, int64_t stride,
                    int64_t* result) {
  const int64_t period = stride == 1 ? extent : stride;
  int64_t start = 0;
  int64_t coordinate = 0;
  for (int64_t i = 0; i < count; ++i) {
    if (indices[i] >= start + period) {
      start = indices[i] - indices[i] % period;
      coordinate = indices[i] / stride % extent;
    }
    result[i] = stride == 1 ? indices[i] - start : coordinate;
  }
}

}  // namespace

int64_t count_non_zero(const Tensor& x) {
  std::atomic<int64_t> total = 0;
  parallel_for(x.size(), 0.5, [&](int64_t begin, int64_t end) {
    Block<int64_t> indices;
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      total += find_non_zero(x, first, count, indices);
    });
  });
  return total;
}

void non_zero(const Tensor& x, Tensor& out) {
  const FloatEnvironment environment;
  const int64_t columns = out.shape()[1];
  int64_t column = 0;
  for_each_block(0, x.size(), [&](int64_t first, int64_t count) {
    Block<int64_t> indices;
    Block<int64_t> row;
    const int64_t found = find_non_zero(x, first, count, indices);
    for (size_t axis = 0; axis < x.rank(); ++axis) {
      to_coordinates(indices.data(), found, x.shape()[axis], x.extent(axis + 1, x.rank()),
                     row.data());
      store(row.data(), found, out, static_cast<int64_t>(axis) * columns + column);
    }
    column += found;
    poll_interrupt();
  });
}

}  // namespace opref::reference
