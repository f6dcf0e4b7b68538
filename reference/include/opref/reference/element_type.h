#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "opref/reference/error.h"

namespace opref {

/// The type of a tensor's elements. `dynamic` stands for one that inference does not know yet.
/// @see element-types.md
// clang-format off
enum class ElementType : uint8_t {
  dynamic, boolean,
  f64, f32, f16, bf16, f8e4m3, f8e5m2, f4e2m1, f8e8m0, nf4,
  i64, i32, i16, i8, i4,
  u64, u32, u16, u8, u6, u4, u3, u2, u1,
  string,
};
// clang-format on

/// What the elements of a type are.
enum class ElementKind : uint8_t {
  none,              ///< Not known yet.
  boolean,           ///< True or false.
  floating,          ///< Sign, exponent and mantissa: a type to compute in.
  coded,             ///< A table of reals without a usable zero or sign, for storage only.
  signed_integer,    ///< In two's complement.
  unsigned_integer,  ///< From zero up.
  text,              ///< Strings of any length.
};

/// The facts of one element type.
struct ElementTraits {
  std::string_view name;  ///< Such as "f32".
  ElementKind kind;       ///< What its elements are.
  int bits;               ///< Of one stored element; 0 for strings.
  int precision = 0;      ///< Significant bits of a float, the hidden one included.
  int min_exponent = 0;   ///< The least normal float is 2 to this power.
  double largest = 0;     ///< The largest finite float.
};

/// The traits of every type, in the order of `ElementType`.
inline constexpr auto element_traits = std::to_array<ElementTraits>({
    {"dynamic", ElementKind::none, 0},
    {"boolean", ElementKind::boolean, 8},
    {"f64", ElementKind::floating, 64, 53, -1022, 0x1.fffffffffffffp1023},
    {"f32", ElementKind::floating, 32, 24, -126, 0x1.fffffep127},
    {"f16", ElementKind::floating, 16, 11, -14, 65504},
    {"bf16", ElementKind::floating, 16, 8, -126, 0x1.fep127},
    {"f8e4m3", ElementKind::floating, 8, 4, -6, 448},
    {"f8e5m2", ElementKind::floating, 8, 3, -14, 57344},
    {"f4e2m1", ElementKind::floating, 4, 2, 0, 6},
    {"f8e8m0", ElementKind::coded, 8, 1, -127, 0x1p127},
    {"nf4", ElementKind::coded, 4, 0, 0, 1},
    {"i64", ElementKind::signed_integer, 64},
    {"i32", ElementKind::signed_integer, 32},
    {"i16", ElementKind::signed_integer, 16},
    {"i8", ElementKind::signed_integer, 8},
    {"i4", ElementKind::signed_integer, 4},
    {"u64", ElementKind::unsigned_integer, 64},
    {"u32", ElementKind::unsigned_integer, 32},
    {"u16", ElementKind::unsigned_integer, 16},
    {"u8", ElementKind::unsigned_integer, 8},
    {"u6", ElementKind::unsigned_integer, 6},
    {"u4", ElementKind::unsigned_integer, 4},
    {"u3", ElementKind::unsigned_integer, 3},
    {"u2", ElementKind::unsigned_integer, 2},
    {"u1", ElementKind::unsigned_integer, 1},
    {"string", ElementKind::text, 0},
});

/// The facts of a type.
constexpr const ElementTraits& traits(ElementType type) {
  return element_traits[static_cast<size_t>(type)];
}

/// Such as "f32".
constexpr std::string_view to_string(ElementType type) { return traits(type).name; }

/// The type of that name, such as "f32", if there is one.
constexpr std::optional<ElementType> find_element_type(std::string_view name) {
  for (size_t i = 0; i < element_traits.size(); ++i) {
    if (element_traits[i].name == name) return static_cast<ElementType>(i);
  }
  return std::nullopt;
}

/// Whether it is a float to compute in; nf4 and f8e8m0 are not.
constexpr bool is_float(ElementType type) { return traits(type).kind == ElementKind::floating; }

/// Whether elements are read as `double`: the floats, nf4 and f8e8m0.
constexpr bool is_real(ElementType type) {
  return is_float(type) || traits(type).kind == ElementKind::coded;
}

/// Whether it is a signed integer type.
constexpr bool is_signed(ElementType type) {
  return traits(type).kind == ElementKind::signed_integer;
}

/// Whether it is an integer type; boolean is not.
constexpr bool is_integer(ElementType type) {
  return is_signed(type) || traits(type).kind == ElementKind::unsigned_integer;
}

/// Whether several elements share a byte.
constexpr bool is_packed(ElementType type) { return traits(type).bits % 8 != 0; }

/// The least value of an integer or boolean type.
constexpr int64_t lowest_integer(ElementType type) {
  return is_signed(type) ? static_cast<int64_t>(~uint64_t{0} << (traits(type).bits - 1)) : 0;
}

/// The greatest value of an integer or boolean type.
constexpr uint64_t highest_integer(ElementType type) {
  if (type == ElementType::boolean) return 1;
  return ~uint64_t{0} >> (64 - traits(type).bits + (is_signed(type) ? 1 : 0));
}

}  // namespace opref

template <>
struct fmt::formatter<opref::ElementType> : opref::ToStringFormatter {};
