#include "src/codegen/spelling.h"

#include <algorithm>
#include <cmath>

#include "opref/types/text.h"

namespace opref::codegen {
namespace {

constexpr size_t longest_name = 60;

constexpr std::string_view keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class compl concept const consteval constexpr constinit const_cast continue "
    "contract_assert co_await co_return co_yield decltype default delete do double dynamic_cast "
    "else "
    "enum explicit export extern false float for friend goto if import inline int long module "
    "mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned "
    "using virtual void volatile wchar_t while xor xor_eq";

/// The lower-case macros of the C and POSIX headers that a test bench may have included.
constexpr std::string_view macros =
    "assert complex d_fileno errno h_addr h_errno i386 linux math_errhandling sched_priority "
    "stderr "
    "stdin stdout unix";
constexpr std::string_view macro_prefixes = "s6_ sa_ si_ sigev_ st_";

constexpr std::string_view own_names =
    "body call in infinity input inputs integers not_a_number output outputs parameters std";

bool is_reserved(std::string_view name) {
  static const auto words = [] {
    std::set<std::string_view> all;
    for (const auto list : {keywords, macros, own_names}) {
      for (const std::string_view word : split(list, ' ')) all.insert(word);
    }
    return all;
  }();
  return words.contains(name) || std::ranges::any_of(split(macro_prefixes, ' '), [&](auto prefix) {
           return name.starts_with(prefix);
         });
}

bool is_letter(char symbol) { return 'a' <= symbol && symbol <= 'z'; }
bool is_digit(char symbol) { return '0' <= symbol && symbol <= '9'; }

}  // namespace

std::string snake_case(std::string_view text, std::string_view kind) {
  // Exporters put a layer's place in the network first, and what tells it from others last.
  text.remove_prefix(text.size() - std::min(text.size(), longest_name));
  std::string name;
  for (const char symbol : lower_case(text)) {
    if (is_letter(symbol) || is_digit(symbol)) {
      name += symbol;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty()) return std::string(kind);
  return is_letter(name[0]) ? name : fmt::format("{}_{}", kind, name);
}

std::string camel_case(std::string_view snake) {
  std::string name;
  for (const std::string_view word : split(snake, '_')) {
    name += is_letter(word[0]) ? static_cast<char>(word[0] - 'a' + 'A') : word[0];
    name += word.substr(1);
  }
  return name;
}

std::string Identifiers::add(std::string_view name) {
  std::string stem = snake_case(name, "tensor");
  if (is_reserved(stem)) stem += "_tensor";
  std::string identifier = stem;
  while (!taken_.insert(identifier).second) {
    identifier = fmt::format("{}_{}", stem, ++repeats_[stem] + 1);
  }
  return identifier;
}

std::string literal(std::string_view text) {
  std::string result = "\"";
  for (const char symbol : text) {
    const bool starts_trigraph = symbol == '?' && result.ends_with('?');
    if (symbol < ' ' || symbol > '~') {
      result += fmt::format("\\{:03o}", static_cast<unsigned char>(symbol));
      continue;
    }
    if (symbol == '"' || symbol == '\\' || starts_trigraph) result += '\\';
    result += symbol;
  }
  return result + '"';
}

std::string literal(int64_t number) {
  return number == INT64_MIN ? "INT64_MIN" : std::to_string(number);
}

std::string literal(size_t number) { return std::to_string(number); }

std::string literal(double number) {
  if (std::isnan(number)) return "not_a_number";
  if (std::isinf(number)) return number > 0 ? "infinity" : "-infinity";
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string literal(ElementType type) { return fmt::format("ElementType::{}", type); }

}  // namespace opref::codegen
