#include "opref/ops/spatial_blocks.h"

#include "opref/reference/padding.h"
#include "opref/reference/reordering.h"
#include "src/ops/define.h"
#include "src/ops/per_axis.h"

namespace opref {
namespace {

void check_depth_blocks(const PartialShape& data, int64_t block_size) {
  require(!data.has_rank() || data.rank() >= 3, "C1", "the data {} has no spatial axis", data);
  require(block_size > 0, "C2", "block_size is {}", block_size);
}

/// The axis before which the position in a block stands.
size_t place_of(BlockOrder order) { return order == BlockOrder::blocks_first ? 1 : 2; }

/// The operands of SpaceToBatch or BatchToSpace. Without a rank, there is nothing but the shape.
struct BatchBlocks {
  PartialShape shape;
  Intervals block;
  Intervals margins;  ///< The pads or crops at both ends of each axis, together.
};

BatchBlocks batch_blocks(Operands in, std::string_view begin, std::string_view end) {
  BatchBlocks result{shape_with_lists(in, {"block_shape", begin, end}, "C1")};
  if (!result.shape.has_rank()) return result;
  const int64_t rank = std::ssize(result.shape.dimensions());
  require(rank >= 2, "C1", "the data {} has no spatial axis", result.shape);
  const auto entries = [&](size_t input, std::string_view name, int64_t least) {
    Intervals list = list_entries(in[input], rank);
    for (Interval& entry : list) {
      entry = require(intersect(entry, {least, Interval::unbounded}), "C2",
                      "{} holds {}, which is below {}", name, entry, least);
    }
    require(list[0].contains(least), "C4", "{} starts with {}, not {}", name, list[0], least);
    list[0] = least;
    return list;
  };
  result.block = entries(1, "block_shape", 1);
  result.margins = entries(2, begin, 0);
  const Intervals after = entries(3, end, 0);
  for (int64_t axis = 0; axis < rank; ++axis) {
    result.margins[axis] = result.margins[axis] + after[axis];
  }
  return result;
}

/// The shape that `stacked` has with its batch spread over blocks, before any cropping.
Shape spread_shape(Shape stacked, const Integers& block) {
  for (size_t axis = 1; axis < stacked.size(); ++axis) {
    stacked[0] /= block[axis];
    stacked[axis] *= block[axis];
  }
  return stacked;
}

}  // namespace

Types v1::SpaceToDepth::infer(Operands in) const {
  PartialShape shape = in[0].shape();
  check_depth_blocks(shape, block_size);
  for (size_t axis = 2; axis < shape.rank(); ++axis) {
    shape[axis] = require(exact_div(shape[axis], block_size), "C3",
                          "axis {} of {} is no multiple of {}", axis, in[0].shape(), block_size);
    shape[1] = shape[1] * block_size;
  }
  return {shape};
}

void v1::SpaceToDepth::evaluate(Inputs in, Outputs out) const {
  reference::stack_blocks(in[0], Integers(in[0].rank() - 2, block_size), place_of(mode), out[0]);
}

Types v1::DepthToSpace::infer(Operands in) const {
  PartialShape shape = in[0].shape();
  check_depth_blocks(shape, block_size);
  for (size_t axis = 2; axis < shape.rank(); ++axis) {
    shape[1] =
        require(exact_div(shape[1], block_size), "C3",
                "the channels of {} do not fill blocks of size {}", in[0].shape(), block_size);
    shape[axis] = shape[axis] * block_size;
  }
  return {shape};
}

void v1::DepthToSpace::evaluate(Inputs in, Outputs out) const {
  reference::unstack_blocks(in[0], Integers(in[0].rank() - 2, block_size), place_of(mode), out[0]);
}

Types v2::SpaceToBatch::infer(Operands in) {
  auto [shape, block, pads] = batch_blocks(in, "pads_begin", "pads_end");
  for (size_t axis = 1; axis < shape.rank(); ++axis) {
    const Dimension padded = shape[axis] + pads[axis];
    shape[axis] = require(exact_div(padded, block[axis]), "C3",
                          "axis {} is padded to {}, no multiple of {}", axis, padded, block[axis]);
    shape[0] = shape[0] * block[axis];
  }
  return {shape};
}

void v2::SpaceToBatch::evaluate(Inputs in, Outputs out) {
  if (out[0].size() == 0) return;
  const Integers block = to_indices(in[1]);
  Tensor padded = in[0];
  if (padded.size() != out[0].size()) {
    padded = Tensor(in[0].type(), spread_shape(out[0].shape(), block));
    reference::pad(in[0], to_indices(in[2]), reference::PadMode::constant, {}, padded);
  }
  reference::stack_blocks(padded, std::span(block).subspan(1), 0, out[0]);
}

Types v2::BatchToSpace::infer(Operands in) {
  auto [shape, block, crops] = batch_blocks(in, "crops_begin", "crops_end");
  for (size_t axis = 1; axis < shape.rank(); ++axis) {
    shape[0] = require(exact_div(shape[0], block[axis]), "C3",
                       "the batch of {} does not fill whole blocks", in[0].shape());
    const Dimension spread = shape[axis] * block[axis];
    shape[axis] =
        require(intersect(spread - crops[axis], Dimension()), "C5",
                "axis {} has {} positions, too few to crop {}", axis, spread, crops[axis]);
  }
  return {shape};
}

void v2::BatchToSpace::evaluate(Inputs in, Outputs out) {
  if (out[0].size() == 0) return;
  const Integers block = to_indices(in[1]);
  const bool crops = in[0].size() != out[0].size();
  Tensor spread = crops ? Tensor(in[0].type(), spread_shape(in[0].shape(), block)) : out[0];
  reference::unstack_blocks(in[0], std::span(block).subspan(1), 0, spread);
  if (!crops) return;
  Integers pads = to_indices(in[2]);
  for (int64_t& pad : pads) pad = -pad;
  reference::pad(spread, pads, reference::PadMode::constant, {}, out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::SpaceToDepth);
OPREF_DEFINE_OP(v1::DepthToSpace);
OPREF_DEFINE_OP(v2::SpaceToBatch);
OPREF_DEFINE_OP(v2::BatchToSpace);
