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

/// The type of a list attribute, such as strides.
using Integers = std::vector<int64_t>;

/// An attribute's value outside its op. An enum is the string of its name.
using AttributeValue = std::variant<bool, int64_t, double, std::string, Integers,
                                    std::vector<double>, ElementType, PartialShape, Tensor, Body>;

/// Values by attribute name.
using Attributes = std::vector<std::pair<std::string, AttributeValue>>;

/// What a walk may say of an attribute beside its name.
struct AttributeRules {
  bool required = false;        ///< Otherwise the member's initialiser is the default.
  std::string_view ir_name;     ///< If IR spells the name differently.
  std::string_view ir_default;  ///< If leaving it out of IR means something else.
};

/// The rules of an attribute that has no default.
inline constexpr AttributeRules required{.required = true};

/// What the walk tells of one attribute.
struct AttributeInfo {
  std::string_view name;             ///< As on the op's page.
  AttributeRules rules;              ///< As the walk gives them.
  AttributeValue default_value;      ///< Its alternative is the attribute's type, even if required.
  std::vector<std::string> choices;  ///< The names of an enum.
};

/// The visitor of the walk. It lists where an op keeps its attributes.
class AttributeSlots {
 public:
  /// An enum member, with its type erased.
  struct Enum {
    uint8_t* value;                           ///< The member's byte.
    std::span<const std::string_view> names;  ///< The table of its `names`.
  };
  /// Points to a member of any type that an attribute can have.
  using Member =
      std::variant<bool*, int64_t*, double*, std::string*, Integers*, std::vector<double>*,
                   ElementType*, PartialShape*, Tensor*, Body*, Enum>;

  /// One attribute of one op.
  struct Slot {
    std::string_view name;  ///< As on the op's page.
    Member member;          ///< Where the op keeps it.
    AttributeRules rules;   ///< As the walk gives them.

    /// The member's value.
    AttributeValue get() const;
    /// Throws `Error` for a value of another type, or a name that the enum lacks.
    void set(AttributeValue value) const;
    /// Describes the attribute, with the member's value as its default.
    AttributeInfo info() const;
  };

  /// Adds an attribute.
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

  /// The attributes, in the order of the walk.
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
