#include "opref/reference/gather.h"

#include "opref/reference/codec.h"
#include "opref/reference/error.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"

namespace opref::reference {
namespace {

[[noreturn]] void reject_index(int64_t index, int64_t element, const Tensor& indices,
                               int64_t extent) {
  throw Error("index {} at element {} is outside an axis of {}", index,
              format_list(coordinates(element, indices.shape())), extent);
}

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
      reject_index(index, i, indices, extent);
    }
  }
  return starts;
}

/// Turns indices into flat positions from `base` on, which moves by `drift` with each. Stops at an
/// index outside the axis, and returns how many it has turned.
[[gnu::noinline]] int64_t place_run(int64_t* indices, int64_t count, int64_t extent, int64_t stride,
                                    int64_t base, int64_t drift) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i, base += drift) {
    const int64_t place = indices[i] + (indices[i] >> 63 & extent);
    if (static_cast<uint64_t>(place) >= static_cast<uint64_t>(extent)) return i;
    indices[i] = base + place * stride;
  }
  return count;
}

/// The flat index in `data` of the element that each index from `first` on picks.
void element_sources(const Tensor& data, const Tensor& indices, size_t axis, int64_t first,
                     std::span<int64_t> sources) {
  const int64_t extent = data.shape()[axis];
  const int64_t stride = data.extent(axis + 1, data.rank());
  const int64_t picks = indices.extent(axis, indices.rank());
  const int64_t count = std::ssize(sources);
  load_indices(indices, first, count, sources.data());

  // Within a run, only the index and the last axes move.
  const int64_t run = stride == 1 ? picks : stride;
  const int64_t drift = stride == 1 ? 0 : 1;
  int64_t table = first / picks * extent * stride;
  int64_t pick = first % picks / run * run;
  for (int64_t begin = -(first % run); begin < count; begin += run) {
    const int64_t from = std::max<int64_t>(begin, 0);
    const int64_t to = std::min(begin + run, count);
    const int64_t done =
        place_run(&sources[from], to - from, extent, stride, table + (from - begin) * drift, drift);
    if (from + done < to) reject_index(sources[from + done], first + from + done, indices, extent);
    pick += run;
    if (pick == picks) {
      pick = 0;
      table += extent * stride;
    }
  }
}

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
    element_sources(data, indices, axis, first, std::span(sources).first(count));
    copy_runs(data, 0, std::span(sources).first(count), 1, out, first);
  };
  parallel_for(out.size(), 1.5,
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, gather_block); });
}

}  // namespace opref::reference
