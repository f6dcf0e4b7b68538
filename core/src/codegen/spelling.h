#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "opref/reference/element_type.h"

/// @file
/// Names and values as C++ tokens.

namespace opref::codegen {

/// The ASCII letters and digits of any text, in lower case, joined by single underscores. It starts
/// with a letter, for which it may take `kind` as a prefix.
std::string snake_case(std::string_view text, std::string_view kind);

/// "MobileNet" for "mobile_net".
std::string camel_case(std::string_view snake);

/// Hands out the identifiers of one scope.
class Identifiers {
 public:
  /// An identifier like `name` that is new, and no keyword, macro or name that generated code uses.
  std::string add(std::string_view name);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

/// A string literal in printable ASCII, which is safe in a comment too.
std::string literal(std::string_view text);

std::string literal(int64_t number);
std::string literal(size_t number);
std::string literal(double number);
std::string literal(ElementType type);

/// "{a, b}".
template <class T>
std::string braced(const std::vector<T>& items) {
  std::string text;
  for (const T& item : items) text += (text.empty() ? "" : ", ") + literal(item);
  return '{' + text + '}';
}

}  // namespace opref::codegen
