// The outputs that the same taps reach form boxes with the stride as their step. Each box is a
// plain convolution with those taps, so neither the gaps between the data nor padding are
// multiplied.

#include <algorithm>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/convolution.h"  // IWYU pragma: associated
#include "opref/reference/movement.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/whole.h"

namespace opref::reference {
namespace {

/// Output positions along one axis that the same taps reach.
struct Stretch {
  Progression outputs;
  Progression taps;   ///< From last to first, so that the data under them ascends.
  WindowAxis window;  ///< Of the plain convolution.
};

std::vector<Stretch> stretches_of(const WindowAxis& axis, int64_t inputs, int64_t outputs) {
  // Taps that are `period` apart reach the same outputs, from elements that are `gap` apart.
  const int64_t common = std::gcd(axis.stride, axis.dilation);
  const int64_t period = axis.stride / common;
  const int64_t gap = axis.dilation / common;
  std::vector<Stretch> stretches;
  for (int64_t phase = 0; phase < std::min(period, axis.taps); ++phase) {
    const int64_t origin = phase * axis.dilation - axis.pad_begin;
    const int64_t phase_taps = ceil_div(axis.taps - phase, period);
    // Tap `phase + k * period` brings element `source - k * gap` to `output`.
    int64_t source = -floor_div(origin, axis.stride);
    for (int64_t output = origin + source * axis.stride; output < outputs;
         output += axis.stride, ++source) {
      const int64_t last = std::min(phase_taps - 1, floor_div(source, gap));
      const int64_t count = last - std::max<int64_t>(floor_div(source - inputs, gap), -1);
      if (count <= 0) continue;
      const Progression taps{phase + last * period, -period, count};
      if (stretches.empty() || stretches.back().taps.first != taps.first ||
          stretches.back().taps.count != count) {
        stretches.push_back({{output, axis.stride, 0},
                             taps,
                             {.taps = count, .dilation = gap, .pad_begin = last * gap - source}});
      }
      ++stretches.back().outputs.count;
    }
  }
  return stretches;
}

/// Appends an axis to a box, for some positions of an axis of that stride.
void add_axis(Shape& box, Layout& layout, Progression positions, int64_t stride) {
  box.push_back(positions.count);
  layout.offset += positions.first * stride;
  layout.strides.push_back(positions.count == 1 ? 0 : positions.step * stride);
}

/// `filters` is `[G, C, M, taps...]`.
void compute_box(const Tensor& data, const Tensor& filters, std::span<const Stretch> box,
                 Tensor& out) {
  const Shape in_filters = dense_layout(filters.shape()).strides;
  const Shape in_out = dense_layout(out.shape()).strides;
  Shape taps_shape{filters.shape()[0], filters.shape()[2], filters.shape()[1]};
  Layout taps_layout{0, {in_filters[0], in_filters[2], in_filters[1]}};
  Shape sums_shape{out.shape()[0], out.shape()[1]};
  Layout sums_layout{0, {in_out[0], in_out[1]}};
  Window window;
  for (size_t axis = 0; axis < box.size(); ++axis) {
    add_axis(taps_shape, taps_layout, box[axis].taps, in_filters[axis + 3]);
    add_axis(sums_shape, sums_layout, box[axis].outputs, in_out[axis + 2]);
    window.push_back(box[axis].window);
  }
  Tensor taps(filters.type(), taps_shape);
  copy_box(taps_shape, filters, taps_layout, taps, dense_layout(taps_shape));
  Tensor sums(out.type(), sums_shape);
  convolution(data, taps, filters.shape()[0], window, sums);
  copy_box(sums_shape, sums, dense_layout(sums_shape), out, sums_layout);
}

}  // namespace

void transposed_convolution(const Tensor& data, const Tensor& filters, int64_t groups,
                            const Window& window, Tensor& out) {
  if (out.size() == 0) return;
  const auto clear = [&] { broadcast(make_tensor(out.type(), {}, {0.0}), out); };
  if (data.size() == 0) return clear();

  Shape filters_shape{groups, data.shape()[1] / groups, out.shape()[1] / groups};
  std::vector<std::vector<Stretch>> stretches;
  Shape grid;
  int64_t reached = out.extent(0, 2);
  for (size_t axis = 0; axis < window.size(); ++axis) {
    filters_shape.push_back(window[axis].taps);
    const auto& along = stretches.emplace_back(
        stretches_of(window[axis], data.shape()[axis + 2], out.shape()[axis + 2]));
    grid.push_back(std::ssize(along));
    reached *= std::transform_reduce(along.begin(), along.end(), int64_t{0}, std::plus{},
                                     [](const Stretch& stretch) { return stretch.outputs.count; });
  }
  if (reached < out.size()) clear();

  const Tensor grouped = filters.reshaped(filters_shape);
  std::vector<Stretch> box(window.size());
  for (int64_t index = 0, boxes = element_count(grid); index < boxes; ++index) {
    const Shape at = coordinates(index, grid);
    for (size_t axis = 0; axis < box.size(); ++axis) box[axis] = stretches[axis][at[axis]];
    compute_box(data, grouped, box, out);
  }
}

}  // namespace opref::reference
