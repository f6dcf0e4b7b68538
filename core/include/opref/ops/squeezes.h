#pragma once

#include "opref/ops/shapes.h"

namespace opref {

/// The ports of each version of Squeeze.
inline constexpr std::string_view squeeze_ports = "(data: T, axes?: index) -> (output: T), T: any";

namespace v1 {

/// Removes axes of extent 1. @see Squeeze_1.md
struct Squeeze : Reshaping {
  static constexpr Signature signature{"Squeeze-1", squeeze_ports};

  static Types infer(Operands in);
};

/// Inserts axes of extent 1. @see Unsqueeze_1.md
struct Unsqueeze : Reshaping {
  static constexpr Signature signature{"Unsqueeze-1",
                                       "(data: T, axes: index) -> (output: T), T: any"};

  static Types infer(Operands in);
};

}  // namespace v1

namespace v15 {

/// Removes axes of extent 1. @see Squeeze_15.md
struct Squeeze : Reshaping {
  static constexpr Signature signature{"Squeeze-15", squeeze_ports};

  bool allow_axis_skip = false;

  void attributes(auto& visit) { visit("allow_axis_skip", allow_axis_skip); }
  Types infer(Operands in) const;
};

}  // namespace v15

}  // namespace opref
