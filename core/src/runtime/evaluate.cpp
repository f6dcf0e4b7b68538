#include "opref/runtime/evaluate.h"

#include "opref/graph/dataflow.h"
#include "opref/reference/movement.h"

namespace opref {
namespace {

Tensors run(const Model& model, Inputs inputs, std::span<const ValueId> wanted) {
  return run_dataflow(model, inputs, wanted, [](const Node& node, Inputs in) {
    return runnable(node.op).evaluate(in, node.name);
  });
}

Tensors unshared(Tensors tensors) {
  for (Tensor& tensor : tensors) {
    if (!tensor.is_sole_owner()) tensor = reference::copied(tensor);
  }
  return tensors;
}

}  // namespace

Op runnable(const Op& op) {
  if (!op.type().has_bodies()) return op;
  Attributes attributes = op.attributes();
  for (auto& [name, value] : attributes) {
    Body* body = std::get_if<Body>(&value);
    if (body == nullptr || body->run || body->graph == nullptr) continue;
    // The body keeps its graph alive.
    body->run = [&model = model_of(*body)](Inputs in) { return run(model, in, model.outputs()); };
  }
  return {op.type(), std::move(attributes)};
}

void check_inputs(const Model& model, Inputs inputs) {
  if (inputs.size() != model.inputs().size()) {
    throw Error("the model takes {} inputs, not {}", model.inputs().size(), inputs.size());
  }
  for (size_t i = 0; i < inputs.size(); ++i) {
    const ValueId input = model.inputs()[i];
    check_input(inputs[i], model.name_of(input), model.type_of(input));
  }
}

Tensors evaluate(const Model& model, Inputs inputs) {
  return evaluate(model, inputs, model.outputs());
}

Tensors evaluate(const Model& model, Inputs inputs, std::span<const ValueId> wanted) {
  check_inputs(model, inputs);
  return unshared(run(model, inputs, wanted));
}

Tensors evaluate(const Op& op, Inputs inputs, std::string_view node) {
  return unshared(runnable(op).evaluate(inputs, node));
}

}  // namespace opref
