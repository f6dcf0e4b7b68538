#include "opref/reference/gather.h"

#include "opref/reference/codec.h"
#include "opref/reference/error.h"
#include "opref/reference/parallel.h"
#include "src/copier.h"

namespace opref::reference {
namespace {

/// Where each index points along an axis of `extent` slices that lie `stride` apart.
std::vector<int64_t> slice_starts(const Tensor& indices, int64_t extent, int64_t stride,
                                  OutOfRange out_of_range) {
  std::vector<int64_t> starts = to_indices(indices);
  for (int64_t i = 0; i < indices.size(); ++i) {
    const int64_t index = starts[i];
    if (-extent <= index && index < extent) {
      starts[i] = (index < 0 ? index + extent : index) * stride;
    } else if (out_of_range == OutOfRange::zeros) {
      starts[i] = zero_run;
    } else {
      throw Error("index {} at element {} is outside an axis of {}", index,
                  format_list(coordinates(i, indices.shape())), extent);
    }
  }
  return starts;
}

}  // namespace

void gather(const Tensor& data, const Tensor& indices, size_t axis, size_t batch_dims,
            OutOfRange out_of_range, Tensor& out) {
  const int64_t extent = data.shape()[axis];
  const int64_t length = data.extent(axis + 1, data.rank());
  const std::vector<int64_t> starts = slice_starts(indices, extent, length, out_of_range);
  if (out.size() == 0) return;

  const int64_t picks = indices.extent(batch_dims, indices.rank());
  const int64_t tables_per_batch = data.extent(batch_dims, axis);
  const auto copy_slices = [&](int64_t begin, int64_t end) {
    for (int64_t slice = begin; slice < end;) {
      const int64_t table = slice / picks;
      const int64_t pick = slice % picks;
      const int64_t count = std::min(picks - pick, end - slice);
      const auto chosen = std::span(starts).subspan(table / tables_per_batch * picks + pick, count);
      copy_runs(data, table * extent * length, chosen, length, out, slice * length);
      slice += count;
    }
  };
  parallel_for(out.size() / length, 1 + 0.15 * static_cast<double>(length), copy_slices);
}

}  // namespace opref::reference
