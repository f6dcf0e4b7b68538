#include "src/ops/type_check.h"

#include <algorithm>

namespace opref {

TypeCheck::TypeCheck(const Op& op, Operands in) : ports_(&op.type().ports) {
  check_count(in.size());
  for (size_t i = 0; i < in.size(); ++i) bind(port_at(ports_->inputs, i), in[i].type.element);
  for (const AttributeInfo& attribute : op.type().attributes) {
    const auto port = std::ranges::find(ports_->outputs, attribute.name, &Port::variable);
    if (port == ports_->outputs.end()) continue;
    const auto type = std::get<ElementType>(op.attribute(attribute.name));
    if (type == ElementType::dynamic && ports_->inputs.empty()) continue;
    if (!port->types[static_cast<size_t>(type)]) {
      throw Error("{} is {}, but must be {}", attribute.name, type, port->set);
    }
    bindings_.push_back({attribute.name, type, attribute.name});
  }
}

void TypeCheck::check_count(size_t count) const {
  const std::vector<Port>& ports = ports_->inputs;
  const bool open = !ports.empty() && ports.back().count == Port::Count::many;
  // A list may be empty unless it is all that the op takes.
  const auto singles =
      static_cast<size_t>(std::ranges::count(ports, Port::Count::one, &Port::count));
  const size_t least = open ? std::max<size_t>(singles, 1) : singles;
  if (count >= least && (open || count <= ports.size())) return;
  if (open) throw Error("takes at least {} input{}, not {}", least, least == 1 ? "" : "s", count);
  if (least < ports.size()) {
    throw Error("takes {} to {} inputs, not {}", least, ports.size(), count);
  }
  throw Error("takes {} input{}, not {}", least, least == 1 ? "" : "s", count);
}

void TypeCheck::bind(const Port& port, ElementType type) {
  if (type == ElementType::dynamic || port.alternative_types[static_cast<size_t>(type)]) return;
  if (!port.types[static_cast<size_t>(type)]) {
    throw Error("input {} is {}, but must be {}", port.name, type, port.set);
  }
  if (port.variable.empty()) return;
  const Binding* bound = find(port.variable);
  if (bound == nullptr) {
    bindings_.push_back({port.variable, type, port.name});
  } else if (bound->type != type) {
    throw Error("input {} is {}, but must match {}, which is {}", port.name, type, bound->source,
                bound->type);
  }
}

const TypeCheck::Binding* TypeCheck::find(std::string_view variable) const {
  const auto found = std::ranges::find(bindings_, variable, &Binding::variable);
  return found == bindings_.end() ? nullptr : &*found;
}

void TypeCheck::complete(Types& outputs) const {
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Port& port = port_at(ports_->outputs, i);
    if (const Binding* bound = find(port.variable)) {
      outputs[i].element = bound->type;
    } else if (const auto only = find_element_type(port.set)) {
      outputs[i].element = *only;
    }
    const PartialShape& shape = outputs[i].shape;
    if (shape.rank() > max_rank) {
      throw Error("rank {} exceeds the limit of {}", shape.rank(), max_rank);
    }
    if (shape.size().min > max_elements) {
      throw Error("shape {} exceeds the limit of 2^40 elements", shape);
    }
  }
}

}  // namespace opref
