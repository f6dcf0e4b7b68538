#include "src/slices.h"

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/memory.h"

namespace opref::reference {
namespace {

/// Strided slices are read together, so that each cache line is used whole.
constexpr int64_t least_tile_width = 16;
constexpr int64_t tile_elements = 4096;

using Transform = FunctionRef<void(double*, int64_t)>;

void transform_rows(const Tensor& x, int64_t length, double cost, Tensor& out,
                    Transform transform) {
  const int64_t rows_at_once = ceil_div(block_size, length);
  parallel_for(x.size() / length, cost, [&](int64_t begin, int64_t end) {
    const Scratch<double> values(rows_at_once * length);
    for_each_block(begin, end, rows_at_once, [&](int64_t row, int64_t rows) {
      load(x, row * length, rows * length, values.data());
      for (int64_t i = 0; i < rows; ++i) transform(&values[i * length], length);
      store(values.data(), rows * length, out, row * length);
    });
  });
}

void transform_columns(const Tensor& x, int64_t length, int64_t stride, double cost, Tensor& out,
                       Transform transform) {
  const int64_t width =
      std::min(stride, std::clamp(tile_elements / length, least_tile_width, block_size));
  const int64_t tiles_across = ceil_div(stride, width);
  const int64_t pitch = length | 1;  // Odd, so that slices fall into different cache sets.
  const auto transform_tiles = [&](int64_t begin, int64_t end) {
    const Scratch<double> slices(width * pitch);
    Block<double> row;
    for (int64_t tile = begin; tile < end; ++tile) {
      const int64_t left = tile % tiles_across * width;
      const int64_t corner = tile / tiles_across * length * stride + left;
      const int64_t count = std::min(width, stride - left);
      for (int64_t k = 0; k < length; ++k) {
        load(x, corner + k * stride, count, row.data());
        for (int64_t i = 0; i < count; ++i) slices[i * pitch + k] = row[i];
      }
      for (int64_t i = 0; i < count; ++i) transform(&slices[i * pitch], length);
      for (int64_t k = 0; k < length; ++k) {
        for (int64_t i = 0; i < count; ++i) row[i] = slices[i * pitch + k];
        store(row.data(), count, out, corner + k * stride);
      }
    }
  };
  parallel_for(x.size() / (length * stride) * tiles_across, cost * static_cast<double>(width),
               transform_tiles);
}

}  // namespace

void transform_slices(const Tensor& x, size_t first, size_t last, double cost, Tensor& out,
                      Transform transform) {
  if (x.size() == 0) return;
  const int64_t length = x.extent(first, last);
  const int64_t stride = x.extent(last, x.rank());
  const double slice_cost = cost * static_cast<double>(length);
  if (stride == 1) return transform_rows(x, length, slice_cost, out, transform);
  transform_columns(x, length, stride, slice_cost, out, transform);
}

}  // namespace opref::reference
