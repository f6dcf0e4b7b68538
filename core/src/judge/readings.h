#pragma once

#include <string_view>

#include "opref/ops/op.h"

/// @file
/// The conventions that decide an op's whole result, such as its shape, rather than one element.

namespace opref::judge {

/// The convention by which the op's result on `in` could be other than it is, and perhaps a
/// plugin's `out`; empty if there is none.
std::string_view open_reading(const Op& op, Inputs in, Inputs out);

}  // namespace opref::judge
