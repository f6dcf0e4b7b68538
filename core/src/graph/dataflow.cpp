#include "opref/graph/dataflow.h"

#include <algorithm>

namespace opref {

std::vector<size_t> count_uses(const Model& model, std::span<const ValueId> wanted) {
  std::vector<size_t> uses(model.values().size());
  for (const ValueId value : wanted) {
    if (value >= uses.size()) throw Error("the model has no value {}", value);
    ++uses[value];
  }
  for (auto node = model.nodes().rbegin(); node != model.nodes().rend(); ++node) {
    if (std::ranges::none_of(node->outputs, [&](ValueId value) { return uses[value] > 0; }))
      continue;
    for (const ValueId value : node->inputs) ++uses[value];
  }
  return uses;
}

}  // namespace opref
