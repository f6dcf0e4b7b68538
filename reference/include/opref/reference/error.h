#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace opref {

/// Every failure that the caller's input causes. The message is one line that names the cause.
class Error : public std::runtime_error {
 public:
  /// Formats the message as `fmt::format` does.
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The base of `fmt::formatter` for a type that has a `to_string`, so that messages can hold it.
struct ToStringFormatter {
  /// Takes no format specifiers.
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }

  /// Writes `to_string(value)`.
  auto format(const auto& value, fmt::format_context& context) const {
    return fmt::format_to(context.out(), "{}", to_string(value));
  }
};

}  // namespace opref
