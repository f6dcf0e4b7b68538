#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "opref/types/operand.h"

namespace opref {

/// What an op may ask of a graph that it holds.
class Subgraph {
 public:
  virtual ~Subgraph() = default;

  /// The results for these parameters, whose shapes replace the declared ones.
  virtual std::vector<Operand> infer(Operands parameters) const = 0;
};

/// A graph as an attribute, and how it connects to its op.
struct Body {
  std::shared_ptr<const Subgraph> graph;  ///< What runs.
  std::vector<size_t> inputs;             ///< For each parameter, the op's input that feeds it.
  std::vector<size_t> outputs;            ///< For each output of the op, the result that gives it.

  /// Computes the results from the parameters. The evaluator supplies it.
  std::function<Tensors(std::span<const Tensor>)> run;
};

}  // namespace opref
