#include "opref/types/text.h"

#include <fmt/format.h>

#include <charconv>

#include "opref/reference/error.h"
#include "opref/reference/float_environment.h"

namespace opref {
namespace {

template <class T>
T parse_number(std::string_view text, std::string_view kind) {
  std::string_view digits = trim(text);
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc{} || end != digits.end()) throw Error("{} is not {}", quote(text), kind);
  return value;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> items;
  for (text = trim(text); !text.empty();) {
    const size_t end = text.find(separator);
    items.push_back(trim(text.substr(0, end)));
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return items;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if ('A' <= letter && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

int64_t parse_integer(std::string_view text) {
  return parse_number<int64_t>(text, "a 64-bit integer");
}

double parse_real(std::string_view text) {
  const FloatEnvironment environment;
  return parse_number<double>(text, "a number that f64 holds");
}

std::string quote(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    result += code < ' ' ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return result + '"';
}

std::string join(std::span<const std::string> items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

}  // namespace opref
