#pragma once

#include <span>
#include <vector>

#include "opref/graph/model.h"
#include "opref/reference/parallel.h"

namespace opref {

/// For each value, how often the `wanted` values and the nodes that they need read it.
std::vector<size_t> count_uses(const Model& model, std::span<const ValueId> wanted);

/// Carries some `T` through a model: tensors, types or error bounds. `step(node, inputs)` gives
/// the outputs of each node but the Parameters that the `wanted` values need. Each `T` is released
/// after its last use.
template <class T>
std::vector<T> run_dataflow(const Model& model, std::span<const T> inputs,
                            std::span<const ValueId> wanted, const auto& step) {
  if (inputs.size() != model.inputs().size()) {
    throw Error("the model takes {} inputs, not {}", model.inputs().size(), inputs.size());
  }
  model.check_weights();
  std::vector<size_t> uses = count_uses(model, wanted);
  std::vector<T> live(uses.size());
  const auto take = [&](std::span<const ValueId> values) {
    std::vector<T> taken;
    taken.reserve(values.size());
    for (const ValueId value : values) {
      taken.push_back(--uses[value] == 0 ? std::move(live[value]) : live[value]);
    }
    return taken;
  };

  size_t next_input = 0;
  for (const Node& node : model.nodes()) {
    if (next_input < inputs.size() && node.outputs[0] == model.inputs()[next_input]) {
      live[node.outputs[0]] = inputs[next_input++];
      continue;
    }
    bool needed = false;
    for (const ValueId value : node.outputs) needed = needed || uses[value] > 0;
    if (!needed) continue;
    std::vector<T> outputs = step(node, take(node.inputs));
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (uses[node.outputs[i]] > 0) live[node.outputs[i]] = std::move(outputs[i]);
    }
    poll_interrupt();
  }
  return take(wanted);
}

}  // namespace opref
