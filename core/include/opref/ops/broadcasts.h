#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// The ports of each version of Broadcast.
inline constexpr std::string_view broadcast_ports =
    "(data: T, target_shape: index, axes_mapping?: index) -> (output: T), T: any";

namespace v1 {

/// Repeats a tensor to a given shape. @see Broadcast_1.md
struct Broadcast {
  static constexpr Signature signature{"Broadcast-1", broadcast_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  /// How the axes of the data match the target's. @see Broadcast_1.md
  enum class Mode : uint8_t { numpy, mapped };
  friend constexpr auto names(Mode /*mode*/) { return name_table("numpy", "explicit|none"); }

  Mode mode = Mode::numpy;

  void attributes(auto& visit) { visit("mode", mode); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v1

namespace v3 {

/// Repeats a tensor to a given shape, or to one that both broadcast to. @see Broadcast_3.md
struct Broadcast {
  static constexpr Signature signature{"Broadcast-3", broadcast_ports};
  static constexpr Accuracy accuracy = Accuracy::movement;

  /// How the axes of the data match the target's. @see Broadcast_3.md
  enum class Mode : uint8_t { numpy, mapped, bidirectional };
  friend constexpr auto names(Mode /*mode*/) {
    return name_table("numpy", "explicit|none", "bidirectional");
  }

  Mode mode = Mode::numpy;

  void attributes(auto& visit) { visit("mode", mode); }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v3

}  // namespace opref
