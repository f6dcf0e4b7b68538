#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "opref/ops/body.h"

/// @file
/// An op names its attributes once, in `attributes(visit)`, by calling `visit(name, member)` or
/// `visit(name, member, rules)`. IR, Python and the tests all work from that walk.
///
/// An enum has one byte, and a function `names(Enum)` that lists its enumerators in order. Further
/// spellings of one follow a `|`.

namespace opref {

using Integers = std::vector<int64_t>;

/// An attribute's value outside its op. An enum is the string of its name.
using AttributeValue = std::variant<bool, int64_t, double, std::string, Integers,
                                    std::vector<double>, ElementType, PartialShape, Tensor, Body>;

/// Values by attribute name.
using Attributes = std::vector<std::pair<std::string, AttributeValue>>;

struct AttributeRules {
  bool required = false;        ///< Otherwise the member's initialiser is the default.
  std::string_view ir_name;     ///< If IR spells the name differently.
  std::string_view ir_default;  ///< If leaving it out of IR means something else.
};

inline constexpr AttributeRules required{.required = true};

/// What the walk tells of one attribute.
struct AttributeInfo {
  std::string_view name;
  AttributeRules rules;
  AttributeValue default_value;      ///< Its alternative is the attribute's type, even if required.
  std::vector<std::string> choices;  ///< The names of an enum.
};

/// The visitor of the walk. It lists where an op keeps its attributes.
class AttributeSlots {
 public:
  struct Enum {
    uint8_t* value;
    std::span<const std::string_view> names;
  };
  using Member =
      std::variant<bool*, int64_t*, double*, std::string*, Integers*, std::vector<double>*,
                   ElementType*, PartialShape*, Tensor*, Body*, Enum>;

  struct Slot {
    std::string_view name;
    Member member;
    AttributeRules rules;

    AttributeValue get() const;
    /// Throws `Error` for a value of another type, or a name that the enum lacks.
    void set(AttributeValue value) const;
    AttributeInfo info() const;
  };

  template <class T>
  void operator()(std::string_view name, T& member, AttributeRules rules = {}) {
    if constexpr (requires { names(member); }) {
      static_assert(sizeof(T) == 1);
      static constexpr auto table = names(T{});
      add(name, Enum{reinterpret_cast<uint8_t*>(&member), table}, rules);
    } else {
      add(name, &member, rules);
    }
  }

  const std::vector<Slot>& slots() const { return slots_; }

 private:
  void add(std::string_view name, Member member, AttributeRules rules);

  std::vector<Slot> slots_;
};

/// The table that `names` returns.
constexpr auto name_table(const auto&... spellings) {
  return std::array<std::string_view, sizeof...(spellings)>{spellings...};
}

}  // namespace opref
