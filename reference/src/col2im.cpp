// Taps that cannot land on the same pixel are copied into one *layer* of the image, and the layers
// are then summed.

#include "opref/reference/col2im.h"

#include <cstring>
#include <numeric>

#include "opref/reference/parallel.h"
#include "src/copier.h"
#include "src/totals.h"

namespace opref::reference {
namespace {

/// The layers of a few images stay in the cache if they have about this many elements.
constexpr int64_t layered_elements = 48 << 10;

/// The windows whose tap lies inside the image, along one axis.
struct Landing {
  int64_t first_window;
  int64_t windows;
  int64_t first_pixel;
  int64_t layer;
};

int64_t window_count(const WindowAxis& axis, int64_t extent) {
  const int64_t travel = extent + axis.pad_begin + axis.pad_end - axis.span();
  return travel < 0 ? 0 : travel / axis.stride + 1;
}

/// Taps land only on pixels that are a multiple of this apart.
int64_t spacing(const WindowAxis& axis) { return std::gcd(axis.stride, axis.dilation); }

/// Taps can meet only if they are a multiple of this apart.
int64_t period(const WindowAxis& axis) { return axis.stride / spacing(axis); }

std::vector<Landing> landings(const WindowAxis& axis, int64_t extent) {
  std::vector<Landing> result;
  for (int64_t tap = 0; tap < axis.taps; ++tap) {
    const int64_t shift = tap * axis.dilation - axis.pad_begin;
    const auto windows_before = [&](int64_t pixel) {
      return std::min(ceil_div(std::max<int64_t>(pixel - shift, 0), axis.stride),
                      window_count(axis, extent));
    };
    const int64_t first = windows_before(0);
    result.push_back({first, windows_before(extent) - first, first * axis.stride + shift,
                      tap / period(axis) % overlap(axis, extent)});
  }
  return result;
}

class Layering {
 public:
  Layering(const Tensor& data, const Window& window, int64_t height, int64_t width)
      : data_(data),
        rows_(landings(window[0], height)),
        columns_(landings(window[1], width)),
        width_(width),
        pixels_(height * width),
        windows_across_(window_count(window[1], width)),
        layers_across_(overlap(window[1], width)),
        layers_(overlap(window[0], height) * layers_across_),
        strides_{pixels_, std::min(window[0].stride, height) * width, window[1].stride} {}

  int64_t pixels() const { return pixels_; }
  int64_t layers() const { return layers_; }

  /// Writes `count` images from the `first` on into `stack` `[layers, images, pixels]`. Each call
  /// writes the same places.
  void spread(int64_t first, int64_t count, Tensor& stack) const {
    const int64_t windows = data_.shape().back();
    const int64_t per_image = std::ssize(rows_) * std::ssize(columns_) * windows;
    int64_t tap_start = first * per_image;
    for (const Landing& row : rows_) {
      for (const Landing& column : columns_) {
        const int64_t source = tap_start + row.first_window * windows_across_ + column.first_window;
        tap_start += windows;
        if (row.windows == 0 || column.windows == 0) continue;
        const int64_t layer = row.layer * layers_across_ + column.layer;
        copy_box(
            {count, row.windows, column.windows}, data_, {source, {per_image, windows_across_, 1}},
            stack,
            {layer * stack.extent(1, 3) + row.first_pixel * width_ + column.first_pixel, strides_});
      }
    }
  }

 private:
  const Tensor& data_;
  std::vector<Landing> rows_;
  std::vector<Landing> columns_;
  int64_t width_;
  int64_t pixels_;
  int64_t windows_across_;
  int64_t layers_across_;
  int64_t layers_;
  std::vector<int64_t> strides_;
};

void sum_layers(const Tensor& stack, int64_t elements, Tensor& out, int64_t origin) {
  const int64_t layers = stack.shape()[0];
  const int64_t stride = stack.extent(1, 3);
  const auto list_starts = [&](int64_t first, int64_t count, int64_t* starts) {
    for (int64_t i = 0; i < count; ++i) starts[i] = (first + i) * stride;
  };
  const auto sum_block = [&](int64_t first, int64_t count) {
    store_sums({&stack, first, count, layers, 1, list_starts}, out, origin + first);
  };
  parallel_for(ceil_div(elements, block_size), 0.3 * static_cast<double>(layers * block_size),
               [&](int64_t begin, int64_t end) {
                 for_each_block(begin * block_size, std::min(end * block_size, elements),
                                sum_block);
               });
}

void clear(Tensor& tensor) { std::memset(tensor.data(), 0, tensor.byte_size()); }

/// Sums an image of those pixels alone, so that no layer has room for the others.
void sum_spaced_pixels(const Tensor& data, Window window, Tensor& out) {
  clear(out);
  Shape shape = out.shape();
  Layout target = dense_layout(shape);
  for (const size_t i : {0, 1}) {
    const WindowAxis axis = window[i];
    const size_t at = out.rank() - 2 + i;
    const int64_t step = spacing(axis);
    const int64_t first = ceil_div(axis.pad_begin, step);
    const int64_t end = ceil_div(axis.pad_begin + shape[at], step);
    if (first == end) return;
    const int64_t padded = ceil_div(axis.pad_begin + shape[at] + axis.pad_end, step);
    window[i] = {axis.taps, axis.stride / step, axis.dilation / step, first, padded - end};
    shape[at] = end - first;
    target.offset += (first * step - axis.pad_begin) * target.strides[at];
    if (shape[at] > 1) target.strides[at] *= step;
  }
  Tensor sums(out.type(), shape);
  col2im(data, window, sums);
  copy_box(shape, sums, dense_layout(shape), out, target);
}

}  // namespace

int64_t overlap(const WindowAxis& axis, int64_t extent) {
  const int64_t taps = ceil_div(axis.taps, period(axis));
  if (axis.dilation == 0) return taps;
  // From one tap on a pixel to the next, the window moves back by this many.
  const int64_t back = axis.dilation / spacing(axis);
  return std::clamp<int64_t>(ceil_div(window_count(axis, extent), back), 1, taps);
}

void col2im(const Tensor& data, const Window& window, Tensor& out) {
  if (out.size() == 0) return;
  if (data.size() == 0) return clear(out);
  if (spacing(window[0]) > 1 || spacing(window[1]) > 1) return sum_spaced_pixels(data, window, out);
  const Layering layering(data, window, out.shape()[out.rank() - 2], out.shape().back());
  const int64_t pixels = layering.pixels();
  const int64_t images = out.size() / pixels;
  const int64_t layers = layering.layers() + 1;  // The last stays the +0 that each sum starts from.
  const int64_t per_stack = std::clamp<int64_t>(layered_elements / layers / pixels, 1, images);
  const auto add_images = [&](int64_t begin, int64_t end) {
    Tensor stack(data.type(), {layers, per_stack, pixels});
    clear(stack);
    for_each_block(begin * per_stack, std::min(end * per_stack, images), per_stack,
                   [&](int64_t first, int64_t count) {
                     layering.spread(first, count, stack);
                     sum_layers(stack, count * pixels, out, first * pixels);
                   });
  };
  parallel_for_coarse(ceil_div(images, per_stack),
                      0.5 * static_cast<double>(layers) * static_cast<double>(per_stack * pixels),
                      add_images);
}

}  // namespace opref::reference
