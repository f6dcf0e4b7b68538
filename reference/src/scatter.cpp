#include "opref/reference/scatter.h"

#include "opref/reference/convert.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/indexing.h"
#include "src/scatter_reductions.h"

namespace opref::reference {
namespace {

/// Planes are taken in shares of about this many elements, which stay in the cache.
constexpr int64_t share_elements = 4096;

/// `data` is `planes` equal parts, and so is `updates`; each part's updates stay within it.
struct Scattering {
  const Tensor& data;
  const Tensor& updates;
  int64_t planes;
  int64_t rows;    ///< Of `updates`, in all planes.
  int64_t length;  ///< Of a row.
  RowTargets targets;
};

void copy_share(const Tensor& data, const Share& share, Tensor& out) {
  copy_box({share.elements}, data, {share.first_element, {1}}, out, {share.first_element, {1}});
}

void overwrite(const Scattering& job, const Share& share, Tensor& out) {
  for_each_block(share.first_row, share.first_row + share.rows, [&](int64_t first, int64_t count) {
    Block<int64_t> block;
    const auto starts = std::span(block).first(count);
    job.targets(first, starts);
    if (job.length != 1) {
      for (int64_t& start : starts) start *= job.length;
    }
    place_runs(job.updates, first * job.length, starts, job.length, out);
  });
}

void apply(const Scattering& job, Combination combination, Tensor& out) {
  const int64_t elements = job.data.size() / job.planes;
  const int64_t rows = job.rows / job.planes;
  const int64_t size = elements + rows * (job.length + 1);
  const int64_t per_share = ceil_div(share_elements, size);
  const auto apply_share = [&](int64_t first, int64_t count) {
    const Share share{first * elements, count * elements, first * rows, count * rows};
    copy_share(job.data, share, out);
    if (combination.how == Combine::none) return overwrite(job, share, out);
    reduce_updates(job.data, job.updates, job.length, job.targets, share, combination, out);
  };
  parallel_for_coarse(ceil_div(job.planes, per_share), static_cast<double>(per_share * size),
                      [&](int64_t begin, int64_t end) {
                        for_each_block(begin * per_share, std::min(end * per_share, job.planes),
                                       per_share, apply_share);
                      });
}

}  // namespace

void scatter(const Tensor& data, const Tensor& indices, const Tensor& updates, size_t axis,
             Tensor& out) {
  const int64_t extent = data.shape()[axis];
  const std::vector<int64_t> slices = slice_starts(indices, extent, 1, OutOfRange::error);
  if (updates.size() == 0) return copy(data, out);
  const int64_t picks = indices.size();
  const auto targets = [&](int64_t first, std::span<int64_t> rows) {
    int64_t base = first / picks * extent;
    int64_t pick = first % picks;
    for (int64_t& row : rows) {
      row = base + slices[pick];
      if (++pick < picks) continue;
      pick = 0;
      base += extent;
    }
  };
  const int64_t planes = data.extent(0, axis);
  apply({data, updates, planes, planes * picks, data.extent(axis + 1, data.rank()), targets}, {},
        out);
}

void scatter_elements(const Tensor& data, const Tensor& indices, const Tensor& updates, size_t axis,
                      Combination combination, Tensor& out) {
  if (indices.size() == 0) return copy(data, out);
  Shape reached = indices.shape();
  reached[axis] = data.shape()[axis];
  if (reached != data.shape()) {
    Tensor before(data.type(), reached);
    Tensor after(data.type(), reached);
    copy_box(reached, data, dense_layout(data.shape()), before, dense_layout(reached));
    scatter_elements(before, indices, updates, axis, combination, after);
    copy(data, out);
    return copy_box(reached, after, dense_layout(reached), out, dense_layout(data.shape()));
  }
  const auto targets = [&](int64_t first, std::span<int64_t> rows) {
    element_places(data, indices, axis, first, rows);
  };
  apply({data, updates, data.extent(0, axis), indices.size(), 1, targets}, combination, out);
}

void scatter_nd(const Tensor& data, const Tensor& indices, const Tensor& updates,
                Combination combination, Tensor& out) {
  if (indices.size() == 0 && updates.size() == 0) return copy(data, out);
  if (combination.how == Combine::sub && data.type() == ElementType::boolean) {
    // Exclusive or is a sum of one bit.
    Tensor bits(ElementType::u1, data.shape());
    scatter_nd(converted(data, bits.type()), indices, converted(updates, bits.type()),
               {Combine::sum}, bits);
    return copy(converted(bits, out.type()), out);
  }
  if (combination.how == Combine::sub) {
    return scatter_nd(data, indices, negated(updates), {Combine::sum}, out);
  }
  const auto targets = [&](int64_t first, std::span<int64_t> rows) {
    tuple_places(data, indices, 0, 1, first, rows);
  };
  apply({data, updates, 1, indices.extent(0, indices.rank() - 1),
         data.extent(indices.shape().back(), data.rank()), targets},
        combination, out);
}

}  // namespace opref::reference
