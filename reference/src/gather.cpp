#include "opref/reference/gather.h"

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/indexing.h"

namespace opref::reference {
namespace {

/// Along the last axis, indices that are neither negative nor too large are the offsets themselves.
/// Returns false, with the work unfinished, if there are others.
bool gather_within_rows(const Tensor& data, const Tensor& indices, int64_t first, int64_t count,
                        Tensor& out) {
  Block<int64_t> widened;
  const bool is_native = indices.type() == ElementType::i64;
  if (!is_native) load_indices(indices, first, count, widened.data());
  const std::span<const int64_t> offsets(
      is_native ? indices.data<int64_t>() + first : widened.data(), count);
  const int64_t extent = data.shape().back();
  const int64_t picks = indices.shape().back();
  for (int64_t done = 0; done < count;) {
    const int64_t size = std::min(picks - (first + done) % picks, count - done);
    const int64_t row = (first + done) / picks * extent;
    if (!copy_within(data, row, extent, offsets.subspan(done, size), out, first + done)) {
      return false;
    }
    done += size;
  }
  return true;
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

void gather_elements(const Tensor& data, const Tensor& indices, size_t axis, Tensor& out) {
  const bool has_long_rows = axis + 1 == data.rank() && indices.shape().back() >= 32;
  const auto gather_block = [&](int64_t first, int64_t count) {
    if (has_long_rows && gather_within_rows(data, indices, first, count, out)) return;
    Block<int64_t> sources;
    element_places(data, indices, axis, first, std::span(sources).first(count));
    copy_runs(data, 0, std::span(sources).first(count), 1, out, first);
  };
  parallel_for(out.size(), 1.5,
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, gather_block); });
}

void gather_nd(const Tensor& data, const Tensor& indices, size_t batch_dims, Tensor& out) {
  if (indices.size() == 0 && out.size() == 0) return;
  const int64_t depth = indices.shape().back();
  const int64_t length = data.extent(batch_dims + depth, data.rank());
  const auto gather_block = [&](int64_t first, int64_t count) {
    Block<int64_t> block;
    const auto starts = std::span(block).first(count);
    tuple_places(data, indices, batch_dims, length, first, starts);
    copy_runs(data, 0, starts, length, out, first * length);
  };
  parallel_for(indices.extent(0, indices.rank() - 1),
               static_cast<double>(1 + depth) + 0.15 * static_cast<double>(length),
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, gather_block); });
}

}  // namespace opref::reference
