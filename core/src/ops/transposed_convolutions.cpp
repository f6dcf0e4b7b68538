#include "opref/ops/transposed_convolutions.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "opref/reference/convolution.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// The extent of the output along a spatial axis, before any is cropped.
Interval full_extent(const TransposedSliding& sliding, size_t axis, Dimension input,
                     Dimension taps) {
  const reference::WindowAxis step = sliding.along(axis);
  const int64_t added = sliding.output_padding.empty() ? 0 : sliding.output_padding[axis];
  return maximum(input - 1, 0) * step.stride + (maximum(taps, 1) - 1) * step.dilation + 1 + added;
}

/// The data's rank, if anything tells. The filters have `group_axes` more.
std::optional<size_t> rank_of(const TransposedSliding& sliding, Operands in, size_t group_axes) {
  if (in[0].shape().has_rank()) return in[0].shape().rank();
  if (in[1].shape().has_rank()) return std::max(in[1].shape().rank(), group_axes) - group_axes;
  if (const auto spatial = sliding.spatial_rank()) return *spatial + 2;
  if (!sliding.output_padding.empty()) return sliding.output_padding.size() + 2;
  if (in.size() > 2 && in[2].shape().is_static()) return in[2].shape().size().min + 2;
  return std::nullopt;
}

void check_lists(const TransposedSliding& sliding, size_t axes) {
  sliding.check(axes, "C3");
  const Integers& added = sliding.output_padding;
  const auto is_allowed = [](int64_t x) {
    return 0 <= x && x <= std::numeric_limits<int32_t>::max();
  };
  require((added.empty() || added.size() == axes) && std::ranges::all_of(added, is_allowed), "C3",
          "output_padding {} does not suit {} spatial axes", format_list(added), axes);
}

/// `filters` is `[G, C, M, ...]`.
Dimension output_channels(Dimension channels, const Dimensions& filters) {
  std::optional<Dimension> groups = filters[0];
  if (channels.min > 0 || filters[1].min > 0) {
    const auto quotient = exact_div(channels, filters[1]);
    groups = quotient ? intersect(*quotient, filters[0]) : std::nullopt;
  }
  const Dimension taken = filters[0] * filters[1];
  if (!intersect(channels, taken)) groups.reset();
  return filters[2] * require(groups, "C2", "the data has {} channels, but the filters take {}",
                              channels, taken);
}

PartialShape transposed_shape(const TransposedSliding& sliding, Operands in, size_t group_axes) {
  const std::optional<size_t> rank = rank_of(sliding, in, group_axes);
  if (!rank) return PartialShape::unknown_rank();
  require(3 <= *rank && *rank <= 5 && in[1].shape().can_have_rank(*rank + group_axes), "C1",
          "data {} and filters {} do not make a 1D, 2D or 3D convolution", in[0].shape(),
          in[1].shape());
  const size_t axes = *rank - 2;
  const PartialShape data = in[0].shape().or_rank(*rank);
  Dimensions filters = in[1].shape().or_rank(*rank + group_axes).dimensions();
  if (group_axes == 0) filters.insert(filters.begin(), 1);
  Dimensions result{data[0], output_channels(data[1], filters)};
  check_lists(sliding, axes);

  Intervals given;
  if (in.size() > 2) {
    require(intersect(in[2].shape(), PartialShape{static_cast<int64_t>(axes)}), "C5",
            "output_shape has the shape {}, for {} spatial axes", in[2].shape(), axes);
    given = in[2].intervals().value_or(Intervals(axes));
  }
  for (size_t axis = 0; axis < axes; ++axis) {
    require(filters[axis + 3].max >= 1, "C4", "the window is empty along spatial axis {}", axis);
    const Interval full = full_extent(sliding, axis, data[axis + 2], filters[axis + 3]);
    require(full.min <= max_elements, "C6", "spatial axis {} has {} positions before cropping",
            axis, full.min);
    const reference::WindowAxis step = sliding.along(axis);
    const Interval extent = given.empty() ? full - step.pad_begin - step.pad_end : given[axis];
    require(extent.max >= 0, given.empty() ? "C4" : "C5",
            "spatial axis {} of the output would have {} positions", axis, extent.max);
    result.push_back(maximum(extent, 0));
  }
  return result;
}

std::span<const int64_t> taps_of(Inputs in) {
  return std::span(in[1].shape()).last(in[0].rank() - 2);
}

void convolve(const TransposedSliding& sliding, Inputs in, int64_t groups, Tensor& out) {
  reference::Window window;
  for (size_t i = 0; i < taps_of(in).size(); ++i) {
    reference::WindowAxis& axis = window.emplace_back(sliding.along(i));
    axis.taps = taps_of(in)[i];
    if (!sliding.pads_to_same_size()) continue;
    const int64_t full = full_extent(sliding, i, in[0].shape()[i + 2], axis.taps).min;
    const int64_t cropped = std::max<int64_t>(full - out.shape()[i + 2], 0);
    axis.pad_begin = sliding.auto_pad == AutoPad::same_upper ? cropped - cropped / 2 : cropped / 2;
  }
  reference::transposed_convolution(in[0], in[1], groups, window, out);
}

}  // namespace

void TransposedSliding::spell_out(Operands in) {
  Sliding::spell_out(in);
  if (output_padding.empty()) output_padding.resize(strides.size(), 0);
}

int64_t TransposedSliding::terms(Inputs in) const {
  int64_t count = in[1].shape()[in[1].rank() - in[0].rank()];
  for (size_t i = 0; i < taps_of(in).size(); ++i) {
    const reference::WindowAxis axis = along(i);
    const int64_t period = axis.stride / std::gcd(axis.stride, axis.dilation);
    count *= std::min(ceil_div(Dimension(taps_of(in)[i]), period).min, in[0].shape()[i + 2]);
  }
  return count;
}

namespace v1 {

Types ConvolutionBackpropData::infer(Operands in) const { return {transposed_shape(*this, in, 0)}; }

void ConvolutionBackpropData::evaluate(Inputs in, Outputs out) const {
  convolve(*this, in, 1, out[0]);
}

Types GroupConvolutionBackpropData::infer(Operands in) const {
  return {transposed_shape(*this, in, 1)};
}

void GroupConvolutionBackpropData::evaluate(Inputs in, Outputs out) const {
  convolve(*this, in, in[1].shape()[0], out[0]);
}

}  // namespace v1
}  // namespace opref

OPREF_DEFINE_OP(v1::ConvolutionBackpropData);
OPREF_DEFINE_OP(v1::GroupConvolutionBackpropData);
