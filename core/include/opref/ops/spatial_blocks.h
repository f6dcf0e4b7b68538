#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// Whether the position in a block or the channel varies more slowly. @see SpaceToDepth_1.md
enum class BlockOrder : uint8_t { blocks_first, depth_first };
constexpr auto names(BlockOrder /*order*/) { return name_table("blocks_first", "depth_first"); }

/// What SpaceToDepth and DepthToSpace share.
struct DepthBlocks {
  static constexpr Accuracy accuracy = Accuracy::movement;

  BlockOrder mode;
  int64_t block_size = 1;

  void attributes(auto& visit) {
    visit("mode", mode, required);
    visit("block_size", block_size);
  }
};

namespace v1 {

/// Moves spatial blocks into the channels. @see SpaceToDepth_1.md
struct SpaceToDepth : DepthBlocks {
  static constexpr Signature signature{"SpaceToDepth-1", "(data: T) -> (output: T), T: any"};

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Spreads channels over spatial blocks. @see DepthToSpace_1.md
struct DepthToSpace : DepthBlocks {
  static constexpr Signature signature{"DepthToSpace-1", "(data: T) -> (output: T), T: any"};

  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v2 {

/// Pads a tensor, and moves spatial blocks into the batch. @see SpaceToBatch_2.md
struct SpaceToBatch {
  static constexpr Signature signature{"SpaceToBatch-2",
                                       "(data: T, block_shape: I, pads_begin: I, pads_end: I) "
                                       "-> (output: T), T: any, I: index"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Spreads the batch over spatial blocks, and crops the result. @see BatchToSpace_2.md
struct BatchToSpace {
  static constexpr Signature signature{"BatchToSpace-2",
                                       "(data: T, block_shape: I, crops_begin: I, crops_end: I) "
                                       "-> (output: T), T: any, I: index"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v2

}  // namespace opref
