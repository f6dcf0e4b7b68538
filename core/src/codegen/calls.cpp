#include "opref/codegen/calls.h"

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"

namespace opref::calls {
namespace {

/// A function tells the shapes of its results only by running.
class CompiledGraph : public Subgraph {
 public:
  explicit CompiledGraph(const std::vector<ElementType>& results) {
    for (const ElementType type : results) {
      results_.emplace_back(TensorType(type, PartialShape::unknown_rank()));
    }
  }

  std::vector<Operand> infer(Operands /*parameters*/) const override { return results_; }

 private:
  std::vector<Operand> results_;
};

}  // namespace

Tensor input(const Tensor& tensor, std::string_view name, ElementType type,
             std::string_view shape) {
  check_input(tensor, name, {type, PartialShape::parse(shape)});
  return tensor;
}

Tensor output(Tensor tensor) {
  if (!tensor.is_sole_owner()) tensor = reference::copied(tensor);
  return tensor;
}

Tensor integers(ElementType type, Shape shape, const Integers& values) {
  return make_tensor(type, std::move(shape), values);
}

Tensors evaluate(const OpClass& type, std::string_view node, std::initializer_list<Tensor> in,
                 Attributes attributes) {
  return Op(type, std::move(attributes), node).evaluate(in, node);
}

Body body(BodyFunction function, const ParameterFile& parameters,
          const std::vector<ElementType>& results, std::vector<size_t> inputs,
          std::vector<size_t> outputs) {
  return {std::make_shared<CompiledGraph>(results), std::move(inputs), std::move(outputs),
          [function, &parameters](Inputs in) { return function(parameters, in); }};
}

}  // namespace opref::calls
