#include "opref/graph/model.h"

#include <algorithm>
#include <numeric>

#include "opref/graph/dataflow.h"
#include "opref/ops/infrastructure.h"
#include "opref/types/text.h"

namespace opref {

namespace {

std::vector<Operand> outputs_of(const Op& op, Operands in, std::string_view node,
                                Violations violations) {
  try {
    return op.propagate(in, node);
  } catch (const Error&) {
    if (violations == Violations::refuse) throw;
    return {op.type().ports.outputs.size(), Operand(TensorType{})};
  }
}

}  // namespace

std::vector<ValueId> Model::add(Op op, std::vector<ValueId> inputs, std::string node_name,
                                Violations violations) {
  if (node_name.empty()) {
    node_name = fmt::format("{}_{}", op.name().substr(0, op.name().find('-')), nodes_.size());
  }
  std::vector<Operand> operands;
  for (const ValueId input : inputs) {
    if (input >= values_.size() || producer(input).op.as<v1::Result>() != nullptr) {
      throw Error("{}: value {} is none that a node can read", describe(op.name(), node_name),
                  input);
    }
    operands.push_back(values_[input].operand);
  }
  std::vector<ValueId> outputs;
  for (Operand& operand : outputs_of(op, operands, node_name, violations)) {
    outputs.push_back(values_.size());
    values_.push_back({.operand = std::move(operand), .producer = nodes_.size()});
  }
  if (op.as<v1::Parameter>() != nullptr) inputs_.push_back(outputs[0]);
  if (op.as<v1::Result>() != nullptr) outputs_.push_back(outputs[0]);
  nodes_.push_back({std::move(op), std::move(node_name), std::move(inputs), outputs});
  return outputs;
}

std::vector<ValueId> Model::add_like(const Model& source, const Node& node,
                                     std::vector<ValueId> inputs) {
  std::vector<ValueId> outputs = add(node.op, std::move(inputs), node.name);
  nodes_.back().rt_info = node.rt_info;
  for (size_t i = 0; i < outputs.size(); ++i) {
    values_[outputs[i]].names = source.values_[node.outputs[i]].names;
    values_[outputs[i]].rt_info = source.values_[node.outputs[i]].rt_info;
  }
  return outputs;
}

void Model::check_weights() const {
  if (weights_check_) weights_check_();
}

Model Model::emptied() const {
  check_weights();
  Model result;
  result.name = name;
  result.rt_info = rt_info;
  result.weights_check_ = weights_check_;
  return result;
}

void Model::set_names(ValueId value, std::vector<std::string> names) {
  std::erase(names, "");
  values_.at(value).names = std::move(names);
}

std::vector<std::string> Model::names_of(ValueId value) const {
  const Node& node = producer(value);
  std::vector<std::string> names = values_[value].names;
  if (node.op.as<v1::Result>() != nullptr) {
    for (std::string& inherited : names_of(node.inputs[0])) names.push_back(std::move(inherited));
  }
  const bool alone = node.outputs.size() == 1;
  names.push_back(alone ? node.name : fmt::format("{}.{}", node.name, value - node.outputs[0]));
  return names;
}

size_t Model::find_among(std::span<const ValueId> candidates, std::string_view wanted,
                         std::string_view role) const {
  // The tensor that a value is: an output is the value that it returns.
  const auto source = [&](ValueId value) {
    return producer(value).op.as<v1::Result>() != nullptr ? producer(value).inputs[0] : value;
  };
  const auto closeness = [&](ValueId value) {
    if (std::ranges::count(values_[value].names, wanted) > 0) return 3;
    if (std::ranges::count(values_[source(value)].names, wanted) > 0) return 2;
    return std::ranges::count(names_of(value), wanted) > 0 ? 1 : 0;
  };
  const auto best = std::ranges::max_element(candidates, {}, closeness);
  const int best_closeness = best == candidates.end() ? 0 : closeness(*best);
  if (best_closeness == 0) {
    constexpr size_t most_listed = 20;
    if (candidates.size() > most_listed) throw Error("the model has no {} {}", role, quote(wanted));
    std::vector<std::string> known;
    for (const ValueId value : candidates) known.push_back(quote(name_of(value)));
    throw Error("the model has no {} {}; it has {}", role, quote(wanted),
                known.empty() ? "none" : join(known));
  }
  for (const ValueId value : candidates) {
    if (closeness(value) == best_closeness && source(value) != source(*best)) {
      throw Error("more than one {} answers to {}", role, quote(wanted));
    }
  }
  return best - candidates.begin();
}

size_t Model::find_input(std::string_view wanted) const {
  return find_among(inputs_, wanted, "input");
}

size_t Model::find_output(std::string_view wanted) const {
  return find_among(outputs_, wanted, "output");
}

ValueId Model::find_value(std::string_view wanted) const {
  std::vector<ValueId> all(values_.size());
  std::iota(all.begin(), all.end(), 0);
  return find_among(all, wanted, "tensor");
}

std::vector<Operand> Model::infer(Operands parameters) const {
  for (size_t i = 0; i < std::min(parameters.size(), inputs_.size()); ++i) {
    const ElementType declared = type_of(inputs_[i]).element;
    const ElementType given = parameters[i].type.element;
    if (declared != given && declared != ElementType::dynamic && given != ElementType::dynamic) {
      throw Error("input {} is {}, but must be {}", quote(name_of(inputs_[i])), given, declared);
    }
  }
  return run_dataflow(*this, parameters, outputs_, [](const Node& node, Operands in) {
    return node.op.propagate(in, node.name);
  });
}

const Model& model_of(const Body& body) { return dynamic_cast<const Model&>(*body.graph); }

Model with_ops(const Model& model, FunctionRef<Op(const Node&)> op_for) {
  Model result = model.emptied();
  for (Node node : model.nodes()) {
    node.op = op_for(node);
    result.add_like(model, node, node.inputs);
  }
  return result;
}

Model with_input_shapes(const Model& model, std::span<const PartialShape> shapes) {
  if (shapes.size() != model.inputs().size()) {
    throw Error("the model takes {} inputs, not {}", model.inputs().size(), shapes.size());
  }
  auto next = shapes.begin();
  return with_ops(model, [&](const Node& node) {
    const auto* parameter = node.op.as<v1::Parameter>();
    return parameter != nullptr ? v1::Parameter{parameter->element_type, *next++} : node.op;
  });
}

}  // namespace opref
