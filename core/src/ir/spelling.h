#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "opref/ops/attributes.h"

/// @file
/// How IR writes values as text, in both directions.

namespace opref::ir {

/// Reads text as the kind of value that `like` holds, which is no tensor or body. Throws `Error`.
AttributeValue parse_value(std::string_view text, const AttributeValue& like);
std::string format_value(const AttributeValue& value);

ElementType parse_element_type(std::string_view text);

/// A type as a port's `precision` spells it.
std::string format_precision(ElementType type);

/// Tensor names are separated by commas; `\,` is a comma inside a name.
std::vector<std::string> parse_names(std::string_view text);
std::string format_names(const std::vector<std::string>& names);

/// The attribute's name in IR.
std::string ir_name(const AttributeInfo& attribute);

/// The element that connects a body: "then_port_map" for "then_body".
std::string port_map_name(std::string_view body_name);

}  // namespace opref::ir
