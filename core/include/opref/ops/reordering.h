#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// How Reverse's second input names axes. @see Reverse_1.md
enum class ReverseMode : uint8_t { index, mask };
constexpr auto names(ReverseMode /*mode*/) { return name_table("index", "mask"); }

namespace v1 {

/// Repeats a tensor along its axes. @see Tile_1.md
struct Tile {
  static constexpr Signature signature{"Tile-1",
                                       "(data: T, repeats: index) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

/// Reverses the order of the positions along some axes. @see Reverse_1.md
struct Reverse {
  static constexpr Signature signature{"Reverse-1",
                                       "(data: T, axes: index|boolean) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  ReverseMode mode;

  void attributes(auto& visit) { visit("mode", mode, required); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Reverses the start of each sequence of a batch. @see ReverseSequence_1.md
struct ReverseSequence {
  static constexpr Signature signature{"ReverseSequence-1",
                                       "(data: T, seq_lengths: numeric) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t batch_axis = 0;
  int64_t seq_axis = 1;

  void attributes(auto& visit) {
    visit("batch_axis", batch_axis);
    visit("seq_axis", seq_axis);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// Interleaves groups of channels. @see ShuffleChannels_1.md
struct ShuffleChannels {
  static constexpr Signature signature{"ShuffleChannels-1", "(data: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  int64_t axis = 1;
  int64_t group = 1;

  void attributes(auto& visit) {
    visit("axis", axis);
    visit("group", group);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v7 {

/// Shifts elements along some axes, round their ends. @see Roll_7.md
struct Roll {
  static constexpr Signature signature{
      "Roll-7", "(data: T, shift: i64|i32, axes: i64|i32) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v7

namespace v16 {

/// Gives its input. @see Identity_16.md
struct Identity {
  static constexpr Signature signature{"Identity-16", "(data: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in);
  static void evaluate(Inputs in, Outputs out);
};

}  // namespace v16

}  // namespace opref
