#include "src/indexing.h"

#include "opref/reference/codec.h"
#include "opref/reference/error.h"
#include "src/blocks.h"
#include "src/copier.h"

namespace opref::reference {
namespace {

[[noreturn]] void reject_index(int64_t index, int64_t element, const Tensor& indices,
                               int64_t extent) {
  throw Error("index {} at element {} is outside an axis of {}", index,
              format_list(coordinates(element, indices.shape())), extent);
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

/// Appends one more coordinate, from every `depth`-th index, to each flat position. Stops at an
/// index outside the axis, and returns how many it has taken.
[[gnu::noinline]] int64_t append_coordinates(const int64_t* indices, int64_t depth, int64_t extent,
                                             int64_t count, int64_t* places) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i, indices += depth) {
    const int64_t place = *indices + ((*indices >> 63) & extent);
    if (static_cast<uint64_t>(place) >= static_cast<uint64_t>(extent)) return i;
    places[i] = places[i] * extent + place;
  }
  return count;
}

}  // namespace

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

void element_places(const Tensor& data, const Tensor& indices, size_t axis, int64_t first,
                    std::span<int64_t> places) {
  const int64_t extent = data.shape()[axis];
  const int64_t stride = data.extent(axis + 1, data.rank());
  const int64_t picks = indices.extent(axis, indices.rank());
  const int64_t count = std::ssize(places);
  load_indices(indices, first, count, places.data());

  // Within a run, only the index and the last axes move.
  const int64_t run = stride == 1 ? picks : stride;
  const int64_t drift = stride == 1 ? 0 : 1;
  int64_t table = first / picks * extent * stride;
  int64_t pick = first % picks / run * run;
  for (int64_t begin = -(first % run); begin < count; begin += run) {
    const int64_t from = std::max<int64_t>(begin, 0);
    const int64_t to = std::min(begin + run, count);
    const int64_t done =
        place_run(&places[from], to - from, extent, stride, table + (from - begin) * drift, drift);
    if (from + done < to) reject_index(places[from + done], first + from + done, indices, extent);
    pick += run;
    if (pick == picks) {
      pick = 0;
      table += extent * stride;
    }
  }
}

void tuple_places(const Tensor& data, const Tensor& indices, size_t batch_dims, int64_t stride,
                  int64_t first, std::span<int64_t> places) {
  const int64_t depth = indices.shape().back();
  const int64_t per_batch = indices.extent(batch_dims, indices.rank() - 1);
  for (int64_t done = 0; done < std::ssize(places);) {
    const int64_t count =
        std::min(per_batch - (first + done) % per_batch, std::ssize(places) - done);
    std::fill_n(&places[done], count, (first + done) / per_batch);
    done += count;
  }
  const auto place_block = [&](int64_t done, int64_t count) {
    Block<int64_t> tuples;
    const int64_t origin = (first + done) * depth;
    load_indices(indices, origin, count * depth, tuples.data());
    for (int64_t k = 0; k < depth; ++k) {
      const int64_t extent = data.shape()[batch_dims + k];
      const int64_t taken = append_coordinates(&tuples[k], depth, extent, count, &places[done]);
      const int64_t next = taken * depth + k;
      if (taken < count) reject_index(tuples[next], origin + next, indices, extent);
    }
  };
  if (depth > 0) for_each_block(0, std::ssize(places), block_size / depth, place_block);
  if (stride == 1) return;
  for (int64_t& place : places) place *= stride;
}

}  // namespace opref::reference
