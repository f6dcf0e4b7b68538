#include "src/slices.h"

#include <algorithm>
#include <vector>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "simd/slices.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/memory.h"

namespace opref::reference {
namespace {

/// Shorter slices would leave vectors half empty, so they are put side by side.
constexpr int64_t least_row_length = 32;
/// With fewer slices side by side than this, reading them where they lie would not pay.
constexpr int64_t least_stride = 16;
constexpr int64_t least_tile_width = 64;
constexpr int64_t tile_elements = 4096;

/// An odd number of cache lines, so that the rows of a tile fall into different sets.
int64_t tile_pitch(int64_t width) { return round_up(width, 8) | 8; }

/// The work on a tensor that is seen as `[sheets, length, stride]` and sliced along its middle.
struct Slicer {
  const Tensor* x;
  Tensor* out;
  int64_t length;
  int64_t stride;
  double cost;
  FunctionRef<void(simd::Slices)> transform;

  void run() const {
    if (stride >= least_stride) return by_tiles();
    if (stride == 1 && length >= least_row_length) return by_rows();
    by_sheets();
  }

  int64_t sheet_size() const { return length * stride; }
  int64_t sheets() const { return x->size() / sheet_size(); }
  double cost_of(int64_t slices) const { return cost * static_cast<double>(slices * length); }

  void by_rows() const {
    const int64_t rows_at_once = ceil_div(block_size, length);
    parallel_for(sheets(), cost_of(1), [&](int64_t begin, int64_t end) {
      const Scratch<double> values(rows_at_once * length);
      for_each_block(begin, end, rows_at_once, [&](int64_t row, int64_t rows) {
        load(*x, row * length, rows * length, values.data());
        transform({values.data(), rows, length});
        store(values.data(), rows * length, *out, row * length);
      });
    });
  }

  /// Takes slices that lie side by side as they are, some columns of a sheet at a time.
  void by_tiles() const {
    const int64_t width =
        std::min(stride, std::max(round_up(tile_elements / length, 8), least_tile_width));
    const int64_t tiles_across = ceil_div(stride, width);
    const int64_t pitch = tile_pitch(width);
    parallel_for(sheets() * tiles_across, cost_of(width), [&](int64_t begin, int64_t end) {
      const Scratch<double> values(length * pitch);
      for (int64_t tile = begin; tile < end; ++tile) {
        const int64_t left = tile % tiles_across * width;
        const int64_t corner = tile / tiles_across * sheet_size() + left;
        const int64_t count = std::min(width, stride - left);
        for (int64_t k = 0; k < length; ++k) {
          load(*x, corner + k * stride, count, &values[k * pitch]);
        }
        transform({values.data(), count, length, pitch});
        for (int64_t k = 0; k < length; ++k) {
          store(&values[k * pitch], count, *out, corner + k * stride);
        }
      }
    });
  }

  /// Reads whole sheets and rearranges them: short slices side by side, long ones end to end.
  void by_sheets() const {
    const bool is_short = length < least_row_length;
    const int64_t sheets_at_once = round_up(ceil_div(block_size, sheet_size()), is_short ? 8 : 1);
    const int64_t pitch = is_short ? tile_pitch(sheets_at_once * stride) : 0;
    parallel_for(sheets(), cost_of(stride), [&](int64_t begin, int64_t end) {
      const Scratch<double> values(sheets_at_once * sheet_size());
      const Scratch<double> arranged(is_short ? length * pitch : sheets_at_once * sheet_size());
      for_each_block(begin, end, sheets_at_once, [&](int64_t first, int64_t count) {
        const simd::Slices slices{arranged.data(), count * stride, length, pitch};
        load(*x, first * sheet_size(), count * sheet_size(), values.data());
        pair_up(values.data(), slices, [](double given, double& sliced) { sliced = given; });
        transform(slices);
        pair_up(values.data(), slices, [](double& result, double sliced) { result = sliced; });
        store(values.data(), count * sheet_size(), *out, first * sheet_size());
      });
    });
  }

  /// Calls `step` on each element of some sheets and on its place in `slices`.
  void pair_up(double* values, simd::Slices slices, const auto& step) const {
    const int64_t count = slices.count / stride;
    for (int64_t column = 0; column < stride; ++column) {
      if (slices.pitch == 0) {
        for (int64_t sheet = 0; sheet < count; ++sheet) {
          double* from = values + sheet * sheet_size() + column;
          double* to = slices.values + (column * count + sheet) * length;
          for (int64_t k = 0; k < length; ++k) step(from[k * stride], to[k]);
        }
      } else {
        for (int64_t k = 0; k < length; ++k) {
          double* from = values + k * stride + column;
          double* to = slices.values + k * slices.pitch + column * count;
          for (int64_t sheet = 0; sheet < count; ++sheet) {
            step(from[sheet * sheet_size()], to[sheet]);
          }
        }
      }
    }
  }
};

}  // namespace

void transform_slices(const Tensor& x, std::span<const size_t> axes, double cost, Tensor& out,
                      FunctionRef<void(simd::Slices)> transform) {
  if (x.size() == 0) return;
  std::vector<size_t> kept;
  std::vector<size_t> sliced;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    const bool is_sliced = x.shape()[axis] > 1 && std::ranges::find(axes, axis) != axes.end();
    (is_sliced ? sliced : kept).push_back(axis);
  }
  if (sliced.empty()) return Slicer{&x, &out, 1, x.size(), cost, transform}.run();

  int64_t length = 1;
  for (const size_t axis : sliced) length *= x.shape()[axis];
  if (length == x.extent(sliced.front(), sliced.back() + 1)) {
    return Slicer{&x, &out, length, x.extent(sliced.back() + 1, x.rank()), cost, transform}.run();
  }

  // Other axes lie between the sliced ones, so move those to the end and back again.
  std::vector<size_t> order = kept;
  order.insert(order.end(), sliced.begin(), sliced.end());
  const Layout dense = dense_layout(x.shape());
  Shape box;
  Layout scattered;
  for (const size_t axis : order) {
    box.push_back(x.shape()[axis]);
    scattered.strides.push_back(dense.strides[axis]);
  }
  Tensor rows(x.type(), box);
  Tensor results(out.type(), box);
  copy_box(box, x, scattered, rows, dense_layout(box));
  Slicer{&rows, &results, length, 1, cost, transform}.run();
  copy_box(box, results, dense_layout(box), out, scattered);
}

}  // namespace opref::reference
