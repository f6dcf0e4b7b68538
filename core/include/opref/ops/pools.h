#pragma once

#include "opref/ops/sliding.h"

namespace opref {

/// Whether a pool has a last window that reaches beyond the padding. @see MaxPool_14.md
enum class PoolRounding : uint8_t { floor, ceil, ceil_torch };
constexpr auto names(PoolRounding /*mode*/) { return name_table("floor", "ceil", "ceil_torch"); }

/// The modes that pools have before opset 14. @see MaxPool_8.md
enum class EarlyPoolRounding : uint8_t { floor, ceil };
constexpr auto names(EarlyPoolRounding /*mode*/) { return name_table("floor", "ceil"); }

/// What all pools share. `dilations` stays empty in a version that lacks it.
template <class Rounding>
struct Pooling : Sliding {
  Integers kernel;
  Rounding rounding_type = Rounding::floor;

  /// Walks the attributes that every pool has.
  void window_attributes(auto& visit) {
    visit("strides", strides, required);
    visit("pads_begin", pads_begin);
    visit("pads_end", pads_end);
    visit("kernel", kernel, required);
    visit("rounding_type", rounding_type);
    visit("auto_pad", auto_pad);
  }
  Types infer(Operands in) const;
};

/// A max pool that also gives indices.
template <class Rounding>
struct IndexedMaxPooling : Pooling<Rounding> {
  /// The ports of each version.
  static constexpr std::string_view ports =
      "(data: T) -> (output: T, indices: index_element_type), "
      "T: numeric, index_element_type: i64|i32";
  static constexpr Accuracy accuracy = Accuracy::selection;

  ElementType index_element_type = ElementType::i64;
  int64_t axis = 0;

  void attributes(auto& visit) {
    this->window_attributes(visit);
    visit("dilations", this->dilations);
    visit("index_element_type", index_element_type);
    visit("axis", axis);
  }
  Types infer(Operands in) const;
  void evaluate(Inputs in, Outputs out) const;
};

/// What the average pools share.
template <class Rounding>
struct AveragePooling : Pooling<Rounding> {
  /// The ports of each version.
  static constexpr std::string_view ports = "(data: T) -> (output: T), T: numeric";
  static constexpr Accuracy accuracy = Accuracy::mean;

  bool exclude_pad;

  void attributes(auto& visit) {
    this->window_attributes(visit);
    visit("exclude-pad", exclude_pad, required);
  }
  void evaluate(Inputs in, Outputs out) const;
  int64_t terms(Inputs /*in*/) const { return element_count(this->kernel); }
};

namespace v1 {

/// The greatest element of each window. @see MaxPool_1.md
struct MaxPool : Pooling<EarlyPoolRounding> {
  static constexpr Signature signature{"MaxPool-1", "(data: T) -> (output: T), T: numeric"};
  static constexpr Accuracy accuracy = Accuracy::selection;

  void attributes(auto& visit) { window_attributes(visit); }
  void evaluate(Inputs in, Outputs out) const;
};

/// The mean of each window. @see AvgPool_1.md
struct AvgPool : AveragePooling<EarlyPoolRounding> {
  static constexpr Signature signature{"AvgPool-1", ports};
};

}  // namespace v1

namespace v8 {

/// The greatest element of each window, and its index. @see MaxPool_8.md
struct MaxPool : IndexedMaxPooling<EarlyPoolRounding> {
  static constexpr Signature signature{"MaxPool-8", ports};
};

}  // namespace v8

namespace v14 {

/// MaxPool-8 with `ceil_torch`. @see MaxPool_14.md
struct MaxPool : IndexedMaxPooling<PoolRounding> {
  static constexpr Signature signature{"MaxPool-14", ports};
};

/// AvgPool-1 with `ceil_torch`. @see AvgPool_14.md
struct AvgPool : AveragePooling<PoolRounding> {
  static constexpr Signature signature{"AvgPool-14", ports};
};

}  // namespace v14

namespace v16 {

/// AvgPool-14 with dilations. @see AvgPool_16.md
struct AvgPool : AveragePooling<PoolRounding> {
  static constexpr Signature signature{"AvgPool-16", ports};

  void attributes(auto& visit) {
    AveragePooling::attributes(visit);
    visit("dilations", dilations);
  }
};

}  // namespace v16

}  // namespace opref
