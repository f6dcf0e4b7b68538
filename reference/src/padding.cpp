#include "opref/reference/padding.h"

#include <algorithm>

#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/copier.h"
#include "src/pieces.h"

namespace opref::reference {
namespace {

/// Positions `begin` to `end` of an axis of `extent` elements that lie `stride` apart.
Pieces padded_axis(int64_t begin, int64_t end, int64_t extent, int64_t stride, PadMode mode) {
  // Positions `first` to `last`, all beyond the end of the axis that has the element `nearest`.
  const auto margin = [&](int64_t first, int64_t last, int64_t nearest) -> Piece {
    if (last <= first || mode == PadMode::constant) {
      return {.count = last - first, .is_filler = true};
    }
    if (mode == PadMode::edge) return {last - first, nearest * stride, 0};
    const int64_t outward = first < 0 ? -1 : 1;
    const int64_t mirrored = 2 * nearest - first + (mode == PadMode::symmetric ? outward : 0);
    return {last - first, mirrored * stride, -stride};
  };
  const int64_t first = std::clamp<int64_t>(begin, 0, extent);
  return {margin(begin, std::min<int64_t>(end, 0), 0),
          {std::min(end, extent) - first, first * stride, stride},
          margin(std::max(begin, extent), end, extent - 1)};
}

/// What one tap reads, in `count` windows, of such an axis.
Pieces tap_axis(const WindowAxis& window, int64_t tap, int64_t count, int64_t extent,
                int64_t stride) {
  const int64_t start = tap * window.dilation - window.pad_begin;
  const auto windows_before = [&](int64_t position) {
    return std::min(count, ceil_div(std::max<int64_t>(position - start, 0), window.stride));
  };
  const int64_t first = windows_before(0);
  const int64_t last = windows_before(extent);
  Piece inside{.count = last - first};
  if (inside.count > 0) inside.offset = (start + first * window.stride) * stride;
  if (inside.count > 1) inside.step = window.stride * stride;
  return {{.count = first, .is_filler = true}, inside, {.count = count - last, .is_filler = true}};
}

}  // namespace

void pad(const Tensor& x, std::span<const int64_t> before, PadMode mode, const Tensor& value,
         Tensor& out) {
  if (out.size() == 0) return;
  const Layout source = dense_layout(x.shape());
  std::vector<Pieces> axes;
  axes.reserve(x.rank());
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    axes.push_back(padded_axis(-before[axis], out.shape()[axis] - before[axis], x.shape()[axis],
                               source.strides[axis], mode));
  }
  copy_pieces(std::move(axes), x, value ? value : zero_of(x.type()), out,
              dense_layout(out.shape()));
}

void extract_patches(const Tensor& x, const Window& window, Tensor& out) {
  if (out.size() == 0) return;
  const Shape& shape = x.shape();
  const std::vector<int64_t> strides = dense_layout(shape).strides;
  const Tensor zero = zero_of(x.type());
  const int64_t taps = window[0].taps * window[1].taps;
  const int64_t per_tap = out.extent(1, 4) / taps;
  // Image by image, so that the later taps find it in the cache.
  const auto copy_taps = [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const int64_t tap = i % taps;
      Layout target = dense_layout({shape[1], out.shape()[2], out.shape()[3]});
      target.offset = i * per_tap;
      copy_pieces({Pieces{{shape[1], i / taps * strides[0], strides[1]}},
                   tap_axis(window[0], tap / window[1].taps, out.shape()[2], shape[2], strides[2]),
                   tap_axis(window[1], tap % window[1].taps, out.shape()[3], shape[3], 1)},
                  x, zero, out, std::move(target));
    }
  };
  parallel_for_coarse(shape[0] * taps, 200 + 0.2 * static_cast<double>(per_tap), copy_taps);
}

}  // namespace opref::reference
