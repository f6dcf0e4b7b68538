#pragma once

#include <vector>

#include "opref/graph/model.h"

namespace opref {

/// Cuts single nodes out of a model, each with the constant subgraphs that it reads.
class Isolator {
 public:
  /// The model must outlive it.
  explicit Isolator(const Model& model);

  /// Whether the value depends on no Parameter.
  bool is_constant(ValueId value) const { return is_constant_.at(value); }

  /// The inputs of the node at that position that are not constant, each once.
  std::vector<ValueId> variable_inputs(size_t node) const;

  /// A model of that node, with all its outputs. `operands` stand for its variable inputs: one with
  /// a value becomes a Constant, and any other a Parameter.
  Model isolate(size_t node, Operands operands) const;

 private:
  const Model* model_;
  std::vector<bool> is_constant_;
};

}  // namespace opref
