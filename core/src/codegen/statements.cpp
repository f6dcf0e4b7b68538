#include "src/codegen/statements.h"

#include <algorithm>

#include "opref/graph/dataflow.h"
#include "opref/ir/bytes.h"
#include "opref/ops/catalog.h"
#include "opref/ops/infrastructure.h"
#include "opref/reference/codec.h"
#include "opref/types/text.h"

namespace opref::codegen {
namespace {

constexpr int64_t most_listed_integers = 8;

/// Writes attribute values, and the constants and functions that they refer to.
class ValueWriter {
 public:
  explicit ValueWriter(Unit& unit) : unit_(&unit) {}

  std::string operator()(const auto& value) const { return literal(value); }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(const Integers& values) const { return "Integers" + braced(values); }

  std::string operator()(const std::vector<double>& values) const {
    return "std::vector<double>" + braced(values);
  }

  std::string operator()(const PartialShape& shape) const {
    return fmt::format("PartialShape::parse({})", literal(to_string(shape)));
  }

  std::string operator()(const Tensor& tensor) const {
    const std::string type = fmt::format("{}, {}", literal(tensor.type()), braced(tensor.shape()));
    if (is_integer(tensor.type()) && tensor.size() <= most_listed_integers) {
      return fmt::format("integers({}, {})", type, braced(to_vector<int64_t>(tensor)));
    }
    unit_->add_to_hash(to_bytes(tensor));
    return fmt::format("parameters.tensor({}, {})", type, unit_->constants.write(tensor).offset);
  }

  std::string operator()(const Body& body) const {
    const Model& model = model_of(body);
    std::vector<std::string> inputs(model.inputs().size());
    for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = fmt::format("in[{}]", i);
    const Statements statements = statements_of(model, inputs, *unit_);
    // No variable's name ends in an underscore.
    const std::string name = fmt::format("body_{}_", ++unit_->function_count);
    unit_->functions += fmt::format(
        "Tensors {}([[maybe_unused]] const ParameterFile& parameters, [[maybe_unused]] Inputs in) "
        "{{\n"
        "{}  return {{{}}};\n}}\n\n",
        name, statements.text, join(statements.results));
    std::vector<ElementType> types;
    for (const ValueId result : model.outputs()) types.push_back(model.type_of(result).element);
    return fmt::format("body({}, parameters, {}, {}, {})", name, braced(types), braced(body.inputs),
                       braced(body.outputs));
  }

 private:
  Unit* unit_;
};

class GraphWriter {
 public:
  GraphWriter(const Model& model, Unit& unit)
      : model_(model),
        unit_(unit),
        uses_(count_uses(model, model.outputs())),
        names_(uses_.size()) {}

  Statements write(const std::vector<std::string>& inputs) {
    for (size_t i = 0; i < inputs.size(); ++i) declare(model_.inputs()[i], inputs[i]);
    for (const Node& node : model_.nodes()) {
      if (needs_call(node)) write_call(node);
    }
    std::vector<std::string> results;
    for (const ValueId result : model_.outputs()) {
      results.push_back(take(names_[result].empty() ? model_.producer(result).inputs[0] : result));
    }
    return {std::move(text_), std::move(results)};
  }

 private:
  bool needs_call(const Node& node) const {
    if (node.op.as<v1::Parameter>() != nullptr || node.op.as<v1::Constant>() != nullptr) {
      return false;
    }
    const size_t own_uses = node.op.as<v1::Result>() != nullptr ? 1 : 0;
    return std::ranges::any_of(node.outputs,
                               [&](ValueId value) { return uses_[value] > own_uses; });
  }

  const std::string& name(ValueId value) {
    return names_[value] = identifiers_.add(model_.producer(value).name);
  }

  void declare(ValueId value, const std::string& expression) {
    text_ += fmt::format("  Tensor {} = {};\n", name(value), expression);
  }

  /// The expression that reads a value. The last one moves it, which releases it after that call.
  std::string take(ValueId value) {
    const Node& producer = model_.producer(value);
    if (const auto* constant = producer.op.as<v1::Constant>();
        constant != nullptr && names_[value].empty()) {
      declare(value, ValueWriter(unit_)(constant->value));
    }
    return --uses_[value] == 0 ? fmt::format("std::move({})", names_[value]) : names_[value];
  }

  /// Those that differ from their defaults, as a further argument.
  std::string attributes_of(const Op& op) const {
    std::vector<std::string> items;
    for (const auto& [name, value] : op.attributes()) {
      const AttributeInfo& info = op.type().attribute(name);
      const std::string text = std::visit(ValueWriter(unit_), value);
      const bool has_default = !info.rules.required && !std::holds_alternative<Body>(value) &&
                               !std::holds_alternative<Tensor>(value);
      if (has_default && text == std::visit(ValueWriter(unit_), info.default_value)) continue;
      items.push_back(fmt::format("{{{}, {}}}", literal(name), text));
    }
    return items.empty() ? "" : fmt::format(",\n      {{{}}}", join(items));
  }

  void write_call(const Node& node) {
    std::vector<std::string> inputs;
    inputs.reserve(node.inputs.size());
    for (const ValueId value : node.inputs) inputs.push_back(take(value));
    const std::string_view op = find_op(node.op.name()).class_name;
    unit_.ops.emplace(op);
    const std::string arguments = fmt::format("(\n      {}, {{{}}}{})", literal(node.name),
                                              join(inputs), attributes_of(node.op));
    if (node.outputs.size() == 1) {
      return declare(node.outputs[0], fmt::format("call<{}>{}", op, arguments));
    }
    std::vector<std::string> outputs;
    outputs.reserve(node.outputs.size());
    for (const ValueId value : node.outputs) outputs.push_back(name(value));
    text_ += fmt::format("  auto [{}] = call<{}, {}>{};\n", join(outputs), op, outputs.size(),
                         arguments);
    for (const ValueId value : node.outputs) {
      if (uses_[value] == 0) text_ += fmt::format("  {} = {{}};\n", names_[value]);
    }
  }

  const Model& model_;
  Unit& unit_;
  std::vector<size_t> uses_;
  std::vector<std::string> names_;
  Identifiers identifiers_;
  std::string text_;
};

}  // namespace

void Unit::add_to_hash(std::string_view bytes) {
  const std::hash<std::string_view> hash_of;
  hash = hash_of(fmt::format("{} {}", hash, hash_of(bytes)));
}

Statements statements_of(const Model& model, const std::vector<std::string>& inputs, Unit& unit) {
  model.check_weights();
  return GraphWriter(model, unit).write(inputs);
}

}  // namespace opref::codegen
