#include "opref/reference/colors.h"

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "simd/colors.h"
#include "simd/loops.h"
#include "src/memory.h"

namespace opref::reference {
namespace {

constexpr double nanoseconds_per_pixel = 1;

/// Where the samples of two rows of pixels begin in the tensors of a YUV image.
struct RowPair {
  int64_t y;
  int64_t u;  ///< In NV12 each V follows its U.
  int64_t v;
};

/// Pairs of rows are counted over all images.
RowPair locate(int64_t pair, const Shape& pixels, YuvFormat format, bool is_one_tensor) {
  const int64_t width = pixels[2];
  const int64_t chroma_row = format == YuvFormat::nv12 ? width : width / 2;
  if (!is_one_tensor) return {2 * pair * width, pair * chroma_row, pair * chroma_row};
  const int64_t pairs = pixels[1] / 2;
  const int64_t image = pair / pairs * 3 * pairs * width;
  const int64_t u = image + 2 * pairs * width + pair % pairs * chroma_row;
  return {image + pair % pairs * 2 * width, u, u + pairs * chroma_row};
}

/// Gives the loops runs of elements where they lie.
template <class T>
struct InPlace {
  explicit InPlace(int64_t /*capacity*/) {}

  const T* read(const Tensor& from, int64_t first, int64_t /*count*/) {
    return from.data<T>() + first;
  }
  T* room(Tensor& to, int64_t first) { return to.data<T>() + first; }
  void write(int64_t /*count*/, Tensor& /*to*/, int64_t /*first*/) {}
};

/// The same through doubles, for the types that have no loops.
struct Widened {
  explicit Widened(int64_t capacity) : values(capacity) {}

  const double* read(const Tensor& from, int64_t first, int64_t count) const {
    load(from, first, count, values.data());
    return values.data();
  }
  double* room(Tensor& /*to*/, int64_t /*first*/) const { return values.data(); }
  void write(int64_t count, Tensor& to, int64_t first) const {
    store(values.data(), count, to, first);
  }

  Scratch<double> values;
};

/// Calls `convert<Run>(loops, begin, end)` on ranges that cover the pairs of rows.
void for_row_pairs(const Tensor& pixels, const auto& convert) {
  if (pixels.size() == 0) return;
  const simd::ColorLoops& loops = simd::color_loops();
  const double cost = 2 * nanoseconds_per_pixel * static_cast<double>(pixels.shape()[2]);
  parallel_for(pixels.extent(0, 2) / 2, cost, [&](int64_t begin, int64_t end) {
    switch (pixels.type()) {
      case ElementType::u8:
        return convert.template operator()<InPlace<uint8_t>>(loops.u8, begin, end);
      case ElementType::f32:
        return convert.template operator()<InPlace<float>>(loops.f32, begin, end);
      default: return convert.template operator()<Widened>(loops.f64, begin, end);
    }
  });
}

}  // namespace

void yuv_to_pixels(std::span<const Tensor> planes, YuvFormat format, ChannelOrder order,
                   Tensor& pixels) {
  const int64_t width = pixels.shape()[2];
  const bool is_nv12 = format == YuvFormat::nv12;
  for_row_pairs(pixels, [&]<class Run>(const auto& loops, int64_t begin, int64_t end) {
    Run ys(2 * width);
    Run us(width);
    Run vs(width);
    Run results(6 * width);
    for (int64_t pair = begin; pair < end; ++pair) {
      const RowPair at = locate(pair, pixels.shape(), format, planes.size() == 1);
      const auto* u = us.read(planes[planes.size() / 2], at.u, is_nv12 ? width : width / 2);
      const auto* v = is_nv12 ? u + 1 : vs.read(planes.back(), at.v, width / 2);
      loops.to_rgb(ys.read(planes[0], at.y, 2 * width), u, v, is_nv12 ? 2 : 1, width,
                   order == ChannelOrder::bgr, results.room(pixels, 6 * width * pair));
      results.write(6 * width, pixels, 6 * width * pair);
    }
  });
}

void pixels_to_nv12(const Tensor& pixels, ChannelOrder order, std::span<Tensor> planes) {
  const int64_t width = pixels.shape()[2];
  for_row_pairs(pixels, [&]<class Run>(const auto& loops, int64_t begin, int64_t end) {
    Run given(6 * width);
    Run ys(2 * width);
    Run uvs(width);
    for (int64_t pair = begin; pair < end; ++pair) {
      const RowPair at = locate(pair, pixels.shape(), YuvFormat::nv12, planes.size() == 1);
      loops.to_nv12(given.read(pixels, 6 * width * pair, 6 * width), width,
                    order == ChannelOrder::bgr, ys.room(planes[0], at.y),
                    uvs.room(planes.back(), at.u));
      ys.write(2 * width, planes[0], at.y);
      uvs.write(width, planes.back(), at.u);
    }
  });
}

}  // namespace opref::reference
