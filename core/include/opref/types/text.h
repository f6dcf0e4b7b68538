#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// @file
/// Reading the short texts of shapes, signatures and attributes, and quoting names in messages.

namespace opref {

/// The text without white space at its ends.
std::string_view trim(std::string_view text);

/// The trimmed items between separators. Blank text has none, and a last separator is ignored.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The text with its ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// The whole text as a number, whatever the locale. Throws `Error`.
/// @{
int64_t parse_integer(std::string_view text);
double parse_real(std::string_view text);
/// @}

/// The text in double quotes, on one line.
std::string quote(std::string_view text);

/// Writes "a, b, c".
std::string join(std::span<const std::string> items, std::string_view separator = ", ");

}  // namespace opref
