#include "src/judge/stepper.h"

#include "opref/graph/dataflow.h"
#include "opref/reference/codec.h"
#include "src/judge/rules.h"

namespace opref::judge {

Balls Stepper::apply_lowered(const Op& op, BallSpan in) {
  Balls out;
  for (const TensorType& type : op.infer(operands_of(in))) {
    out.push_back(apply(rules_for(op).lowered(type.element), {in[out.size()]})[0]);
  }
  return out;
}

Balls Stepper::run(const Model& model, BallSpan inputs, std::span<const ValueId> wanted) {
  return run_dataflow(model, inputs, wanted, [&](const Node& node, Balls in) {
    try {
      if (rules_for(node.op).lowered != nullptr) return apply_lowered(node.op, in);
      return apply(node.op, std::move(in));
    } catch (const Error& error) {
      throw Error("judging {}: {}", describe(node), error.what());
    }
  });
}

Balls Stepper::run_branch(const v8::If& op, BallSpan in) {
  // Inference evaluates a body on known values, which must then be of their declared types.
  std::vector<Operand> operands{Operand(in[0].center)};
  for (const Ball& ball : in.subspan(1)) operands.emplace_back(TensorType(ball.type, ball.shape()));
  op.infer(operands);
  const Body& body = element<int64_t>(in[0].center, 0) != 0 ? op.then_body : op.else_body;
  Balls parameters;
  for (const size_t input : body.inputs) parameters.push_back(in[input]);
  const Balls results = run(model_of(body), parameters);
  Balls out;
  for (const size_t result : body.outputs) out.push_back(results[result]);
  return out;
}

}  // namespace opref::judge
