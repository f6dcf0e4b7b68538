#include "opref/ops/signature.h"

#include <algorithm>
#include <map>

#include "opref/types/text.h"

namespace opref {
namespace {

bool is_member(ElementType type, std::string_view word) {
  if (word == "any") return true;
  if (word == "float") return is_float(type);
  if (word == "integer") return is_integer(type);
  if (word == "numeric") return is_float(type) || is_integer(type);
  if (word == "index") return is_integer(type) && !is_packed(type);
  return word == to_string(type);
}

using Variables = std::map<std::string_view, std::string_view>;

std::pair<std::string_view, std::string_view> split_declaration(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  return {parts.at(0), parts.at(1)};
}

Port parse_port(std::string_view text, const Variables& variables) {
  const auto [name, type] = split_declaration(text);
  Port port{.name = std::string(name.substr(0, name.find_first_of("?.")))};
  if (name.ends_with('?')) port.count = Port::Count::optional;
  if (name.ends_with("...")) port.count = Port::Count::many;
  const auto variable = variables.find(type.substr(0, type.find('|')));
  port.set = type;
  if (variable != variables.end()) {
    port.variable = variable->first;
    port.set = variable->second;
    port.alternatives = type.substr(std::min(port.variable.size() + 1, type.size()));
    port.alternative_types = parse_type_set(port.alternatives);
  }
  port.types = parse_type_set(port.set);
  return port;
}

}  // namespace

TypeSet parse_type_set(std::string_view text) {
  TypeSet all;
  for (const std::string_view word : split(text, '|')) {
    TypeSet types;
    for (size_t i = 1; i < types.size(); ++i) {
      types[i] = is_member(static_cast<ElementType>(i), word);
    }
    if (types.none()) throw Error("{} names no element type", quote(word));
    all |= types;
  }
  return all;
}

Ports parse_ports(const Signature& signature) {
  // "(inputs", "-> (outputs" and ", variables".
  const std::vector<std::string_view> parts = split(signature.ports, ')');
  Variables variables;
  if (parts.size() > 2) {
    for (const auto item : split(parts[2].substr(1), ',')) {
      variables.insert(split_declaration(item));
    }
  }
  const auto parse_list = [&](std::string_view text) {
    std::vector<Port> ports;
    for (const std::string_view item : split(text.substr(text.find('(') + 1), ',')) {
      ports.push_back(parse_port(item, variables));
    }
    return ports;
  };
  return {parse_list(parts.at(0)), parse_list(parts.at(1))};
}

const Port& port_at(const std::vector<Port>& ports, size_t index) {
  return ports[std::min(index, ports.size() - 1)];
}

}  // namespace opref
