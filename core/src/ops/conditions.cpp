#include "opref/ops/conditions.h"

#include "opref/reference/non_zero.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

template <class T>
std::vector<T> picked(std::span<const T> items, const std::vector<size_t>& indices) {
  std::vector<T> result;
  for (const size_t index : indices) {
    require(index < items.size(), "C2", "a body refers to item {} of {}", index, items.size());
    result.push_back(items[index]);
  }
  return result;
}

Types branch_types(const Body& body, Operands in) {
  require(body.graph != nullptr, "C2", "a body has no graph");
  std::vector<Operand> results;
  const std::vector<Operand> parameters = picked(in, body.inputs);
  try {
    results = body.graph->infer(parameters);
  } catch (const Error& error) {
    throw ConstraintError("C2", error.what());
  }
  Types types;
  for (const Operand& output : picked<Operand>(results, body.outputs)) types.push_back(output.type);
  return types;
}

}  // namespace

Types v3::NonZero::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const Dimension rank = data.has_rank() ? std::ssize(data.dimensions()) : Dimension();
  return {PartialShape{maximum(rank, 1), {0, data.size().max}}};
}

void v3::NonZero::evaluate(Inputs in, Outputs out) {
  const Tensor data = in[0].rank() == 0 ? in[0].reshaped({1}) : in[0];
  const Shape shape{std::ssize(data.shape()), reference::count_non_zero(data)};
  reference::non_zero(data, out.allocate(0, shape));
}

Types v8::If::infer(Operands in) const {
  require(can_be_single(in[0].shape()), "C1", "the condition has shape {}, but must be one value",
          in[0].shape());
  require(!then_body.outputs.empty() && then_body.outputs.size() == else_body.outputs.size(), "C3",
          "the bodies give {} and {} outputs", then_body.outputs.size(), else_body.outputs.size());
  if (const auto condition = in[0].integers()) {
    return branch_types(condition->front() != 0 ? then_body : else_body, in);
  }
  // A body that cannot run on these inputs is an error only if it is chosen.
  Types types;
  Types others;
  try {
    types = branch_types(then_body, in);
  } catch (const ConstraintError&) {
    return branch_types(else_body, in);
  }
  try {
    others = branch_types(else_body, in);
  } catch (const ConstraintError&) {
    return types;
  }
  for (size_t i = 0; i < types.size(); ++i) {
    if (types[i].element == ElementType::dynamic) types[i].element = others[i].element;
    require(others[i].element == ElementType::dynamic || others[i].element == types[i].element,
            "C3", "output {} is {} in one body and {} in the other", i, types[i].element,
            others[i].element);
    types[i].shape = hull(types[i].shape, others[i].shape);
  }
  return types;
}

void v8::If::evaluate(Inputs in, Outputs out) const {
  const Body& body = element<int64_t>(in[0], 0) != 0 ? then_body : else_body;
  if (!body.run) throw Error("the body cannot run; evaluate the op with opref::evaluate");
  const Tensors results = body.run(picked(in, body.inputs));
  for (size_t i = 0; i < out.size(); ++i) out.share(i, results[body.outputs[i]]);
}

}  // namespace opref

OPREF_DEFINE_OP(v3::NonZero);
OPREF_DEFINE_OP(v8::If);
