#include "opref/graph/dataflow.h"

#include <algorithm>

namespace opref {

std::vector<size_t> count_uses(const Model& model, std::span<const ValueId> wanted) {
  std::vector<size_t> uses(model.values().size());
  for (const ValueId value : wanted) {
    if (value >= uses.size()) throw Error("the model has no value {}", value);
    ++uses[value];
  }
  for (size_t position = model.nodes().size(); position-- > 0;) {
    const Node& node = model.nodes()[position];
    if (std::ranges::none_of(node.outputs, [&](ValueId value) { return uses[value] > 0; })) {
      continue;
    }
    for (const ValueId value : node.inputs) ++uses[value];
  }
  return uses;
}

}  // namespace opref
