#pragma once

#include <string_view>

#include "opref/ops/op.h"

/// @file
/// The conventions that decide an op's whole result, such as its shape, rather than one element.

namespace opref::judge {

/// A convention that an op's result rests on.
struct Reading {
  std::string_view convention;  ///< Empty if there is none.
  /// Whether the plugin's outputs are what the other reading gives. If not, nothing is known.
  bool explains = false;
};

/// The convention by which the op's result on `in` could be other than it is. `out` is a plugin's.
Reading open_reading(const Op& op, Inputs in, Inputs out);

}  // namespace opref::judge
