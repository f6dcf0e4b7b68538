#include "opref/graph/isolate.h"

#include <algorithm>
#include <map>
#include <set>

#include "opref/ops/infrastructure.h"

namespace opref {

Isolator::Isolator(const Model& model) : model_(&model), is_constant_(model.values().size()) {
  for (const Node& node : model.nodes()) {
    const bool constant =
        node.op.as<v1::Parameter>() == nullptr &&
        std::ranges::all_of(node.inputs, [&](ValueId x) { return is_constant(x); });
    for (const ValueId output : node.outputs) is_constant_[output] = constant;
  }
}

std::vector<ValueId> Isolator::variable_inputs(size_t node) const {
  std::vector<ValueId> variables;
  for (const ValueId input : model_->nodes().at(node).inputs) {
    if (!is_constant(input) && std::ranges::count(variables, input) == 0) {
      variables.push_back(input);
    }
  }
  return variables;
}

Model Isolator::isolate(size_t node, Operands operands) const {
  const std::vector<ValueId> variables = variable_inputs(node);
  if (operands.size() != variables.size()) {
    throw Error("the node has {} variable inputs, not {}", variables.size(), operands.size());
  }
  Model result = model_->emptied();
  std::map<ValueId, ValueId> copies;
  for (size_t i = 0; i < variables.size(); ++i) {
    const TensorType& type = operands[i].type;
    const Op source = operands[i].value ? Op(v1::Constant{operands[i].value})
                                        : Op(v1::Parameter{type.element, type.shape});
    copies[variables[i]] = result.add(source)[0];
  }

  // Producers stand before their readers, so a walk from the back meets each one once.
  std::set<size_t> needed{node};
  for (auto position = needed.rbegin(); position != needed.rend();) {
    const size_t current = *position;
    for (const ValueId input : model_->nodes()[current].inputs) {
      if (is_constant(input)) needed.insert(model_->values()[input].producer);
    }
    position = std::make_reverse_iterator(needed.find(current));
  }
  for (const size_t position : needed) {
    const Node& original = model_->nodes()[position];
    std::vector<ValueId> inputs(original.inputs.size());
    std::ranges::transform(original.inputs, inputs.begin(),
                           [&](ValueId x) { return copies.at(x); });
    const std::vector<ValueId> outputs = result.add_like(*model_, original, std::move(inputs));
    for (size_t i = 0; i < outputs.size(); ++i) copies[original.outputs[i]] = outputs[i];
  }
  for (const ValueId output : model_->nodes()[node].outputs) {
    result.add(v1::Result{}, {copies.at(output)});
  }
  return result;
}

}  // namespace opref
