#include "opref/ops/colors.h"

#include "src/ops/define.h"

namespace opref {
namespace {

using reference::ChannelOrder;
using reference::YuvFormat;

/// How a tensor `[N, rows, columns, channels]` holds each block of 2x2 pixels.
struct Plane {
  int64_t rows;
  int64_t columns;
  int64_t channels;

  /// The numbers of images, and of blocks down and across, in a tensor of this shape.
  PartialShape blocks_in(const PartialShape& given) const {
    const PartialShape shape = given.or_rank(4);
    require(shape.rank() == 4 && shape[3].contains(channels), "C1",
            "an input has shape {}, but must be [N,H,W,{}]", given, channels);
    const auto divided = [&](size_t axis, int64_t divisor) {
      return require(exact_div(shape[axis], divisor), "C2",
                     "axis {} of {} must be a multiple of {}", axis, given, divisor);
    };
    return {shape[0], divided(1, rows), divided(2, columns)};
  }

  PartialShape shape_for(const PartialShape& blocks) const {
    return {blocks[0], blocks[1] * rows, blocks[2] * columns, channels};
  }
};

constexpr Plane pixel_plane{2, 2, 3};
constexpr Plane joint_plane{3, 2, 1};
constexpr Plane y_plane{2, 2, 1};
constexpr Plane uv_plane{1, 1, 2};
constexpr Plane u_or_v_plane{1, 1, 1};

}  // namespace

template <YuvFormat format, ChannelOrder order>
Types FromYuv<format, order>::infer(Operands in) const {
  const bool is_nv12 = format == YuvFormat::nv12;
  require(is_nv12 || in.size() != 2, "C4", "there is a U plane, but no V plane");
  PartialShape blocks = (in.size() == 1 ? joint_plane : y_plane).blocks_in(in[0].shape());
  for (const Operand& chroma : in.subspan(1)) {
    blocks = require(
        intersect(blocks, (is_nv12 ? uv_plane : u_or_v_plane).blocks_in(chroma.shape())), "C3",
        "a plane of shape {} does not suit the Y plane {}", chroma.shape(), in[0].shape());
  }
  return {pixel_plane.shape_for(blocks)};
}

template <YuvFormat format, ChannelOrder order>
void FromYuv<format, order>::evaluate(Inputs in, Outputs out) const {
  reference::yuv_to_pixels(in, format, order, out[0]);
}

template <ChannelOrder order>
Types ToNv12<order>::infer(Operands in) const {
  const PartialShape blocks = pixel_plane.blocks_in(in[0].shape());
  if (single_plane) return {joint_plane.shape_for(blocks)};
  return {y_plane.shape_for(blocks), uv_plane.shape_for(blocks)};
}

template <ChannelOrder order>
void ToNv12<order>::evaluate(Inputs in, Outputs out) const {
  reference::pixels_to_nv12(in[0], order, out.all());
}

template struct FromYuv<YuvFormat::nv12, ChannelOrder::rgb>;
template struct FromYuv<YuvFormat::nv12, ChannelOrder::bgr>;
template struct FromYuv<YuvFormat::i420, ChannelOrder::rgb>;
template struct FromYuv<YuvFormat::i420, ChannelOrder::bgr>;
template struct ToNv12<ChannelOrder::rgb>;
template struct ToNv12<ChannelOrder::bgr>;

}  // namespace opref

OPREF_DEFINE_OP(v8::NV12toRGB);
OPREF_DEFINE_OP(v8::NV12toBGR);
OPREF_DEFINE_OP(v8::I420toRGB);
OPREF_DEFINE_OP(v8::I420toBGR);
OPREF_DEFINE_OP(v17::RGBtoNV12);
OPREF_DEFINE_OP(v17::BGRtoNV12);
