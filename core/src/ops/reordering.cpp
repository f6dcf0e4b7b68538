#include "opref/ops/reordering.h"

#include <algorithm>

#include "opref/reference/movement.h"
#include "opref/reference/reordering.h"
#include "src/ops/axis_set.h"
#include "src/ops/define.h"
#include "src/ops/per_axis.h"

namespace opref {

Types v1::Tile::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const Dimension length = list_length(in[1], "repeats", "C1");
  require(length.min <= int64_t{max_rank}, "C1", "repeats has {} entries", length);
  if (!data.has_rank()) return {data};
  if (!length.is_static()) {
    const bool keeps_rank = length.max <= std::ssize(data.dimensions());
    return {keeps_rank ? PartialShape::of_rank(data.rank()) : PartialShape::unknown_rank()};
  }
  Intervals repeats = list_entries(in[1], length.min);
  Dimensions shape = data.dimensions();
  const size_t rank = std::max(shape.size(), repeats.size());
  shape.insert(shape.begin(), rank - shape.size(), 1);
  repeats.insert(repeats.begin(), rank - repeats.size(), 1);
  for (size_t axis = 0; axis < rank; ++axis) shape[axis] = shape[axis] * maximum(repeats[axis], 0);
  return {PartialShape(shape)};
}

void v1::Tile::evaluate(Inputs in, Outputs out) { reference::tile(in[0], out[0]); }

Types v1::Reverse::infer(Operands in) const {
  const ElementType type = in[1].type.element;
  const bool is_mask = mode == ReverseMode::mask;
  require(type == ElementType::dynamic || (type == ElementType::boolean) == is_mask, "C1",
          "axes is {}, but must be {}", type, is_mask ? "boolean" : "integers");
  if (is_mask) return {shape_with_lists(in, {"the mask"}, "C2")};
  list_length(in[1], "axes", "C3");
  checked_axis_set(in[1], in[0].shape(), "C3");
  return {in[0].type};
}

void v1::Reverse::evaluate(Inputs in, Outputs out) const {
  AxisSet axes;
  if (mode == ReverseMode::index) {
    axes = axis_set(in[1], in[0].rank());
  } else {
    const Integers mask = to_indices(in[1]);
    for (size_t axis = 0; axis < mask.size(); ++axis) axes[axis] = mask[axis] != 0;
  }
  reference::reverse(in[0], axes, out[0]);
}

Types v1::ReverseSequence::infer(Operands in) const {
  PartialShape data = in[0].shape();
  require(!data.has_rank() || data.rank() >= 2, "C1", "the data {} has fewer than 2 axes", data);
  const std::optional<size_t> batch = checked_axis(batch_axis, data, "C1");
  const std::optional<size_t> sequence = checked_axis(seq_axis, data, "C1");
  const Dimension count = list_length(in[1], "seq_lengths", "C2");
  if (!batch) return {data};
  require(batch != sequence, "C3", "batch_axis and seq_axis are both axis {}", *batch);
  data[*batch] = require(intersect(data[*batch], count), "C2",
                         "there are {} lengths for {} sequences", count, data[*batch]);
  return {data};
}

void v1::ReverseSequence::evaluate(Inputs in, Outputs out) const {
  reference::reverse_sequence(in[0], in[1], axis_index(batch_axis, in[0].rank()),
                              axis_index(seq_axis, in[0].rank()), out[0]);
}

Types v1::ShuffleChannels::infer(Operands in) const {
  PartialShape data = in[0].shape();
  require(group > 0, "C2", "group is {}", group);
  if (const auto index = checked_axis(axis, data, "C1")) {
    Dimension& channels = data[*index];
    channels = require(exact_div(channels, group), "C2", "{} channels do not make {} groups",
                       channels, group) *
               group;
  }
  return {data};
}

void v1::ShuffleChannels::evaluate(Inputs in, Outputs out) const {
  reference::shuffle(in[0], axis_index(axis, in[0].rank()), group, out[0]);
}

Types v7::Roll::infer(Operands in) {
  const PartialShape& shift = in[1].shape();
  const PartialShape& axes = in[2].shape();
  checked_axis_set(in[2], in[0].shape(), "C1");
  require(shift.can_have_rank(0) || (shift.rank() == 1 && intersect(shift, axes)), "C2",
          "shift has shape {}, but axes {}", shift, axes);
  return {in[0].type};
}

void v7::Roll::evaluate(Inputs in, Outputs out) {
  const Integers given = to_indices(in[1]);
  const Integers axes = to_indices(in[2]);
  Integers shifts(in[0].rank());
  for (size_t i = 0; i < axes.size(); ++i) {
    const size_t axis = axis_index(axes[i], in[0].rank());
    const int64_t extent = std::max<int64_t>(in[0].shape()[axis], 1);
    shifts[axis] = (shifts[axis] + given[in[1].rank() == 0 ? 0 : i] % extent + extent) % extent;
  }
  reference::roll(in[0], shifts, out[0]);
}

Types v16::Identity::infer(Operands in) { return {in[0].type}; }
void v16::Identity::evaluate(Inputs in, Outputs out) { reference::copy(in[0], out[0]); }

}  // namespace opref

OPREF_DEFINE_OP(v1::Tile);
OPREF_DEFINE_OP(v1::Reverse);
OPREF_DEFINE_OP(v1::ReverseSequence);
OPREF_DEFINE_OP(v1::ShuffleChannels);
OPREF_DEFINE_OP(v7::Roll);
OPREF_DEFINE_OP(v16::Identity);
