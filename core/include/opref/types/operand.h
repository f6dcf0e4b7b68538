#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "opref/reference/tensor.h"
#include "opref/types/partial_shape.h"

namespace opref {

/// A tensor's descriptor: what is known of its element type and shape.
struct TensorType {
  ElementType element = ElementType::dynamic;         ///< `dynamic` if it is unknown.
  PartialShape shape = PartialShape::unknown_rank();  ///< The shapes that it can have.

  /// A tensor of which nothing is known.
  TensorType() = default;
  /// A tensor of that type and one of those shapes.
  TensorType(ElementType element, PartialShape shape) : element(element), shape(std::move(shape)) {}
  /// A shape alone. For an op's output, the signature then supplies the element type.
  TensorType(PartialShape shape) : shape(std::move(shape)) {}

  /// Whether every tensor of `other` is one of these.
  bool contains(const TensorType& other) const;

  /// Whether both say the same.
  friend bool operator==(const TensorType&, const TensorType&) = default;
};

/// The descriptors of an op's outputs.
using Types = std::vector<TensorType>;

/// A tensor's own descriptor.
inline TensorType type_of(const Tensor& tensor) { return {tensor.type(), tensor.shape()}; }

/// Writes "f32[1,?]".
std::string to_string(const TensorType& type);

/// Throws `Error`, which names the input, unless there is a tensor and it is one of `type`.
void check_input(const Tensor& tensor, std::string_view name, const TensorType& type);

/// Inference follows the values of tensors up to this many elements, and of all constants.
inline constexpr int64_t max_tracked_elements = 1024;

/// All that inference knows of a tensor.
struct Operand {
  TensorType type;   ///< Its descriptor.
  Tensor value;      ///< If all its elements are known.
  Intervals bounds;  ///< Or else, for a small integer tensor, perhaps one for each element.
  /// Or, for a small real tensor, perhaps each element where it is known.
  std::vector<std::optional<double>> reals;

  /// A tensor of which nothing is known.
  Operand() = default;
  /// A tensor of unknown elements.
  Operand(TensorType type) : type(std::move(type)) {}
  /// A tensor that is known in full.
  Operand(Tensor value) : type(type_of(value)), value(std::move(value)) {}

  /// The shapes that it can have.
  const PartialShape& shape() const { return type.shape; }

  /// The elements of an integer or boolean tensor, if they are all known.
  std::optional<std::vector<int64_t>> integers() const;

  /// Bounds on each element of an integer or boolean tensor, if their number is known and small.
  std::optional<Intervals> intervals() const;
};

/// What is known of an op's inputs, in the order of its ports.
using Operands = std::span<const Operand>;

}  // namespace opref

template <>
struct fmt::formatter<opref::TensorType> : opref::ToStringFormatter {};
