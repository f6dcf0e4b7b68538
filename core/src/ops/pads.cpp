#include "opref/ops/pads.h"

#include "opref/ops/sliding.h"
#include "src/ops/define.h"
#include "src/ops/per_axis.h"

namespace opref {
namespace {

using reference::PadMode;

constexpr int64_t largest_step = (int64_t{1} << 31) - 1;

Dimension padded_extent(Dimension extent, Interval before, Interval after, PadMode mode,
                        size_t axis) {
  for (const Interval pad : {before, after}) {
    require(intersect(pad, {-max_elements, max_elements}), "C5", "axis {} has a pad of {}", axis,
            pad);
    const bool mirrors = mode == PadMode::reflect || mode == PadMode::symmetric;
    const Interval most = mode == PadMode::reflect ? extent - 1 : extent;
    require(!mirrors || pad.min <= most.max, "C3",
            "axis {} has {} elements, too few to mirror for a pad of {}", axis, extent, pad);
  }
  const Dimension result = maximum(extent + before + after, 0);
  require(mode != PadMode::edge || extent != 0 || result.min == 0, "C4",
          "axis {} is empty, and has no edge to repeat", axis);
  return result;
}

AutoPad as_auto_pad(PatchPadding padding) {
  if (padding == PatchPadding::valid) return AutoPad::valid;
  return padding == PatchPadding::same_upper ? AutoPad::same_upper : AutoPad::same_lower;
}

void check_pair(std::string_view name, const Integers& values) {
  require(values.size() == 2 && values[0] >= 0 && values[1] >= 0, "C2",
          "{} is {}, but must be two sizes", name, format_list(values));
  for (const int64_t value : values) {
    require(0 < value && value <= largest_step, "C3", "{} holds {}, outside 1 to {}", name, value,
            largest_step);
  }
}

}  // namespace

Types Padding::infer(Operands in) const {
  PartialShape shape = shape_with_lists(in, {"pads_begin", "pads_end"}, "C1");
  if (pad_mode == PadMode::constant && in.size() > 3) {
    require(in[3].shape().can_have_rank(0), "C2", "pad_value has shape {}, but must be a scalar",
            in[3].shape());
  }
  if (!shape.has_rank()) return {shape};
  const Intervals before = list_entries(in[1], std::ssize(shape.dimensions()));
  const Intervals after = list_entries(in[2], std::ssize(shape.dimensions()));
  for (size_t axis = 0; axis < shape.rank(); ++axis) {
    shape[axis] = padded_extent(shape[axis], before[axis], after[axis], pad_mode, axis);
  }
  return {shape};
}

void Padding::evaluate(Inputs in, Outputs out) const {
  reference::pad(in[0], to_indices(in[1]), pad_mode, in.size() > 3 ? in[3] : Tensor(), out[0]);
}

Types v3::ExtractImagePatches::infer(Operands in) const {
  require(in[0].shape().can_have_rank(4), "C1", "the data has shape {}, but must have rank 4",
          in[0].shape());
  check_pair("sizes", sizes);
  check_pair("strides", strides);
  check_pair("rates", rates);
  PartialShape shape = in[0].shape().or_rank(4);
  shape[1] = shape[1] * sizes[0] * sizes[1];
  for (size_t i = 0; i < 2; ++i) {
    const int64_t lost = auto_pad == PatchPadding::valid ? (sizes[i] - 1) * rates[i] : 0;
    shape[i + 2] = ceil_div(maximum(shape[i + 2] - lost, 0), strides[i]);
  }
  return {shape};
}

void v3::ExtractImagePatches::evaluate(Inputs in, Outputs out) const {
  const Sliding sliding{.strides = strides, .dilations = rates, .auto_pad = as_auto_pad(auto_pad)};
  reference::extract_patches(in[0], sliding.window(in[0].shape(), sizes), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Pad);
OPREF_DEFINE_OP(v12::Pad);
OPREF_DEFINE_OP(v3::ExtractImagePatches);
