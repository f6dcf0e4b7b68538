#pragma once

#include "opref/ops/definition.h"

namespace opref {

/// Whether TopK picks the greatest elements or the least. @see TopK_11.md
enum class TopKMode : uint8_t { max, min };
constexpr auto names(TopKMode /*mode*/) { return name_table("max", "min"); }

/// How TopK lists what it picks. @see TopK_11.md
enum class TopKSort : uint8_t { value, index, none };
constexpr auto names(TopKSort /*sort*/) { return name_table("value", "index", "none"); }

/// What the versions of TopK share.
struct TopKBase {
  static constexpr Accuracy accuracy = Accuracy::selection;

  int64_t axis;
  TopKMode mode;
  TopKSort sort;
  ElementType index_element_type = ElementType::i32;

  void attributes(auto& visit) {
    visit("axis", axis, required);
    visit("mode", mode, required);
    visit("sort", sort, required);
    visit("index_element_type", index_element_type);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

namespace v1 {

/// The greatest or least elements along an axis, and their indices. @see TopK_1.md
struct TopK : TopKBase {
  static constexpr Signature signature{
      "TopK-1",
      "(data: T, k: i8|i32|i64) -> (values: T, indices: index_element_type), T: numeric, "
      "index_element_type: i32|i64"};
};

}  // namespace v1

namespace v3 {

/// The greatest or least elements along an axis, and their indices. @see TopK_3.md
struct TopK : TopKBase {
  static constexpr Signature signature{
      "TopK-3",
      "(data: T, k: index) -> (values: T, indices: index_element_type), T: numeric, "
      "index_element_type: i32|i64"};
};

}  // namespace v3

namespace v10 {

/// The distinct elements or slices, where they are and how often. @see Unique_10.md
struct Unique {
  static constexpr Signature signature{
      "Unique-10",
      "(data: T, axis?: i32|i64) -> (values: T, indices: index_element_type, inverse: "
      "index_element_type, counts: count_element_type), T: any, index_element_type: i64|i32, "
      "count_element_type: i64|i32"};
  static constexpr Accuracy accuracy = Accuracy::exact;

  bool sorted = true;
  ElementType index_element_type = ElementType::i64;
  ElementType count_element_type = ElementType::i64;

  void attributes(auto& visit) {
    visit("sorted", sorted);
    visit("index_element_type", index_element_type);
    visit("count_element_type", count_element_type);
  }
  static Types infer(Operands in);
  void evaluate(Inputs in, Outputs out) const;
};

}  // namespace v10

namespace v11 {

/// The greatest or least elements along an axis, and their indices. @see TopK_11.md
struct TopK : TopKBase {
  static constexpr Signature signature{"TopK-11", v3::TopK::signature.ports};

  bool stable = false;

  void attributes(auto& visit) {
    TopKBase::attributes(visit);
    visit("stable", stable);
  }
};

}  // namespace v11

}  // namespace opref
