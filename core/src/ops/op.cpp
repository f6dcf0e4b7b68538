#include "opref/ops/op.h"

#include <algorithm>

#include "opref/reference/float_environment.h"
#include "opref/types/text.h"
#include "src/ops/buffers.h"
#include "src/ops/define.h"
#include "src/ops/type_check.h"

namespace opref {
namespace {

AttributeSlots slots_of(const OpClass& type, const void* object) {
  AttributeSlots visit;
  type.walk(const_cast<void*>(object), visit);  // The walk itself changes nothing.
  return visit;
}

/// Runs `work`, and puts the node's name before the message of any `Error`.
auto naming_errors(const OpClass& type, std::string_view node, const auto& work) {
  try {
    return work();
  } catch (const ConstraintError& error) {
    throw Error("{} {}", describe(type.name(), node), error.what());
  } catch (const Error& error) {
    throw Error("{}: {}", describe(type.name(), node), error.what());
  }
}

std::shared_ptr<const void> construct(const OpClass& type, Attributes& values) {
  for (const auto& [name, value] : values) type.attribute(name);
  const std::shared_ptr<void> object = type.create();
  const AttributeSlots walked = slots_of(type, object.get());
  for (const AttributeSlots::Slot& slot : walked.slots()) {
    const auto given = std::ranges::find(values, slot.name, &Attributes::value_type::first);
    if (given == values.end()) {
      if (slot.rules.required) throw Error("attribute {} is missing", slot.name);
      continue;
    }
    try {
      slot.set(std::move(given->second));
    } catch (const Error& error) {
      throw Error("attribute {}: {}", slot.name, error.what());
    }
  }
  return object;
}

}  // namespace

Tensor& Outputs::operator[](size_t index) const {
  return (*tensors_)[index] ? (*tensors_)[index] : allocate(index, shape(index));
}

std::span<Tensor> Outputs::all() const {
  for (size_t i = 0; i < size(); ++i) (*this)[i];
  return *tensors_;
}

Tensor& Outputs::allocate(size_t index, Shape shape) const {
  return (*tensors_)[index] = Tensor((*types_)[index].element, std::move(shape));
}

OpClass with_schema(OpClass type) {
  type.ports = parse_ports(type.signature);
  const std::shared_ptr<void> defaults = type.create();
  const AttributeSlots walked = slots_of(type, defaults.get());
  for (const AttributeSlots::Slot& slot : walked.slots()) type.attributes.push_back(slot.info());
  return type;
}

bool OpClass::has_bodies() const {
  return std::ranges::any_of(attributes, [](const AttributeInfo& info) {
    return std::holds_alternative<Body>(info.default_value);
  });
}

const AttributeInfo& OpClass::attribute(std::string_view attribute_name) const {
  const auto found = std::ranges::find(attributes, attribute_name, &AttributeInfo::name);
  if (found == attributes.end()) throw Error("there is no attribute {}", quote(attribute_name));
  return *found;
}

Op::Op(const OpClass& type, Attributes values, std::string_view node)
    : type_(&type), object_(naming_errors(type, node, [&] { return construct(type, values); })) {}

Attributes Op::attributes() const {
  Attributes values;
  const AttributeSlots walked = slots_of(*type_, object_.get());
  for (const AttributeSlots::Slot& slot : walked.slots()) {
    values.emplace_back(slot.name, slot.get());
  }
  return values;
}

AttributeValue Op::attribute(std::string_view attribute_name) const {
  const auto index = &type_->attribute(attribute_name) - type_->attributes.data();
  return slots_of(*type_, object_.get()).slots()[index].get();
}

Op Op::spelled_out(Operands in) const {
  Op result = *this;
  if (type_->spelled_out != nullptr) result.object_ = type_->spelled_out(object_.get(), in);
  return result;
}

Types Op::infer_unnamed(Operands in) const {
  const FloatEnvironment environment;
  const TypeCheck check(*this, in);
  Types types = type_->infer(object_.get(), in);
  check.complete(types);
  return types;
}

Types Op::infer(Operands in, std::string_view node) const {
  return naming_errors(*type_, node, [&] { return infer_unnamed(in); });
}

Status Op::validate(Operands in) const noexcept {
  try {
    return {.outputs = infer(in)};
  } catch (const std::exception& error) {
    return {.error = error.what()};
  }
}

Types Op::infer_on(Inputs in) const {
  if (!std::ranges::all_of(in, &Tensor::operator bool)) throw Error("an input has no tensor");
  return infer_unnamed(std::vector<Operand>(in.begin(), in.end()));
}

Tensors Op::evaluate(Inputs in, std::string_view node) const {
  return naming_errors(*type_, node, [&] { return evaluate_as(in, infer_on(in)); });
}

void Op::evaluate_into(Inputs in, std::span<Tensor> out, std::string_view node) const {
  naming_errors(*type_, node, [&] {
    const FloatEnvironment environment;
    const Types types = infer_on(in);
    Tensors results = prepared_buffers(in, types, out);
    type_->evaluate(object_.get(), in, Outputs(types, results));
    deliver(results, out);
  });
}

Tensors Op::evaluate_as(Inputs in, const Types& types) const {
  const FloatEnvironment environment;
  Tensors tensors(types.size());
  type_->evaluate(object_.get(), in, Outputs(types, tensors));
  return tensors;
}

std::string describe(std::string_view op, std::string_view node) {
  return node.empty() ? std::string(op) : fmt::format("{} {}", op, quote(node));
}

}  // namespace opref
