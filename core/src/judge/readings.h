#pragma once

#include <string_view>

#include "opref/ops/op.h"

/// @file
/// The conventions that decide an op's whole result, such as its shape, rather than one element.

namespace opref::judge {

/// The convention that the op's result on these inputs rests on; empty if there is none.
std::string_view open_reading(const Op& op, Inputs in);

}  // namespace opref::judge
