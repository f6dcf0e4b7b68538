#pragma once

#include <span>

#include "opref/graph/model.h"

/// @file
/// Running models op by op. Nothing is cached, so any number of threads can run one model at once.

namespace opref {

/// The model's outputs. They share no memory with the inputs, the model or each other.
Tensors evaluate(const Model& model, Inputs inputs);

/// Any values of the model instead. Only the nodes that they need are run.
Tensors evaluate(const Model& model, Inputs inputs, std::span<const ValueId> wanted);

/// One op's outputs, under the same promise. The op may have bodies.
Tensors evaluate(const Op& op, Inputs inputs, std::string_view node = {});

/// The op with bodies that it can run.
Op runnable(const Op& op);

/// Throws `Error` unless the tensors have the types and shapes that the model declares.
void check_inputs(const Model& model, Inputs inputs);

}  // namespace opref
