#include "src/ir/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "opref/types/text.h"

namespace opref::ir {
namespace {

template <class T>
T parse(std::string_view text) {
  if constexpr (std::same_as<T, bool>) {
    const std::string word = lower_case(trim(text));
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    throw Error("{} is neither true nor false", quote(text));
  } else if constexpr (std::same_as<T, int64_t>) {
    return parse_integer(text);
  } else if constexpr (std::same_as<T, double>) {
    return parse_real(text);
  } else if constexpr (std::same_as<T, std::string>) {
    return std::string(text);
  } else if constexpr (std::same_as<T, ElementType>) {
    return parse_element_type(text);
  } else if constexpr (std::same_as<T, PartialShape>) {
    return PartialShape::parse(text);
  } else if constexpr (std::ranges::range<T>) {
    T items;
    for (const auto item : split(text, ',')) items.push_back(parse<typename T::value_type>(item));
    return items;
  } else {
    throw std::logic_error("tensors and bodies are not text");
  }
}

template <class T>
std::string format(const T& value) {
  if constexpr (std::same_as<T, double>) {
    return std::isnan(value) ? "nan" : fmt::to_string(value);
  } else if constexpr (std::same_as<T, PartialShape>) {
    const std::string text = to_string(value);
    return text.substr(1, text.size() - 2);
  } else if constexpr (std::same_as<T, Tensor> || std::same_as<T, Body>) {
    throw std::logic_error("tensors and bodies are not text");
  } else if constexpr (std::ranges::range<T> && !std::same_as<T, std::string>) {
    std::vector<std::string> items(value.size());
    std::ranges::transform(value, items.begin(), format<typename T::value_type>);
    return join(items);
  } else {
    return fmt::format("{}", value);
  }
}

}  // namespace

AttributeValue parse_value(std::string_view text, const AttributeValue& like) {
  return std::visit([&]<class T>(const T& /*kind*/) { return AttributeValue(parse<T>(text)); },
                    like);
}

std::string format_value(const AttributeValue& value) {
  return std::visit([]<class T>(const T& held) { return format<T>(held); }, value);
}

ElementType parse_element_type(std::string_view text) {
  const std::string name = lower_case(trim(text));
  if (name == "undefined") return ElementType::dynamic;
  if (const auto type = find_element_type(name)) return *type;
  throw Error("{} is not an element type", quote(text));
}

std::string format_precision(ElementType type) {
  switch (type) {
    case ElementType::f16: return "FP16";
    case ElementType::f32: return "FP32";
    case ElementType::f64: return "FP64";
    case ElementType::boolean: return "BOOL";
    case ElementType::u1: return "BIN";
    case ElementType::dynamic: return "UNSPECIFIED";
    default: break;
  }
  std::string name(to_string(type));
  for (char& letter : name) {
    if ('a' <= letter && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return name;
}

std::vector<std::string> parse_names(std::string_view text) {
  std::vector<std::string> names(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',') {
      names.emplace_back();
      continue;
    }
    if (text.substr(i).starts_with("\\,")) ++i;
    names.back() += text[i];
  }
  std::erase(names, "");
  return names;
}

std::string format_names(const std::vector<std::string>& names) {
  std::vector<std::string> escaped;
  for (const std::string& name : names) {
    std::string& text = escaped.emplace_back();
    for (const char letter : name) text += letter == ',' ? "\\," : std::string(1, letter);
  }
  return join(escaped, ",");
}

std::string ir_name(const AttributeInfo& attribute) {
  return std::string(attribute.rules.ir_name.empty() ? attribute.name : attribute.rules.ir_name);
}

std::string port_map_name(std::string_view body_name) {
  return fmt::format("{}port_map", body_name.substr(0, body_name.rfind("body")));
}

}  // namespace opref::ir
