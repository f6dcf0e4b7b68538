#pragma once

#include "opref/ops/definition.h"

/// @file
/// Outputs in the caller's own memory.

namespace opref {

/// The buffers that a kernel can write to as they are, and no tensor for an output whose shape is
/// still open. Throws `Error` unless they suit the types, and overlap nothing.
Tensors prepared_buffers(Inputs in, const Types& types, std::span<Tensor> buffers);

/// Copies the results that are not in their buffers yet. Throws `Error` if one does not fit.
void deliver(const Tensors& results, std::span<Tensor> buffers);

}  // namespace opref
