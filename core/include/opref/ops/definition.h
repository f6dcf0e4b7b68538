#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "opref/ops/accuracy.h"
#include "opref/ops/attributes.h"
#include "opref/ops/signature.h"
#include "opref/types/operand.h"

/// @file
/// What it takes to declare an op. An op is a plain struct of its attributes, with:
///
/// - `signature`: its name and ports;
/// - `accuracy`: how its results come about;
/// - `Accuracy refined_accuracy() const`: the same, given its attributes. Only if they matter;
///   `accuracy` then says which data its cases get and what its page promises;
/// - `slack`: the judge's constants for it. Only if it needs any;
/// - `void attributes(auto& visit)`: names each attribute. Only if it has any;
/// - `Types infer(Operands) const`: checks the constraints and gives the outputs' shapes. The
///   signature has been checked. It fails only if no concrete operands could pass;
/// - `void evaluate(Inputs, Outputs) const`: computes the outputs. `infer` has passed on these
///   inputs;
/// - `Intervals bounds(Operands) const`: bounds the elements of a small integer output of static
///   shape. Optional, and an empty list says that it cannot;
/// - `int64_t terms(Inputs) const`: the most terms that one output element adds up. Only for a sum
///   or a mean;
/// - `void spell_out(Operands)`: writes out the shorthands that OpenVINO cannot read from IR, and
///   values that depend on an operand's type, which the judge replaces. Only if it has any.

namespace opref {

/// The tensors that an op reads, in the order of its ports.
using Inputs = std::span<const Tensor>;

/// The tensors that an op fills.
class Outputs {
 public:
  /// Fills `tensors`, which `types` describe. Both must outlive it.
  Outputs(const Types& types, Tensors& tensors) : types_(&types), tensors_(&tensors) {}

  /// The number of outputs.
  size_t size() const { return tensors_->size(); }

  /// The inferred shape, which must be static.
  Shape shape(size_t index) const { return (*types_)[index].shape.to_shape(); }

  /// The tensor of the inferred type and shape, allocated on first use.
  Tensor& operator[](size_t index) const;
  /// All outputs, each allocated likewise.
  std::span<Tensor> all() const;

  /// The same for an output whose shape depends on the data.
  Tensor& allocate(size_t index, Shape shape) const;

  /// Makes an existing tensor the output, without a copy.
  void share(size_t index, Tensor tensor) const { (*tensors_)[index] = std::move(tensor); }

 private:
  const Types* types_;
  Tensors* tensors_;
};

/// A numbered constraint of an op's page does not hold.
class ConstraintError : public Error {
 public:
  /// Takes the constraint's number, such as "C1", and what breaks it.
  ConstraintError(std::string_view constraint, std::string_view cause)
      : Error("violates {}: {}", constraint, cause) {}
};

/// Throws `ConstraintError` unless `holds`.
template <class... Args>
void require(bool holds, std::string_view constraint, fmt::format_string<Args...> format,
             Args&&... args) {
  if (!holds) throw ConstraintError(constraint, fmt::format(format, std::forward<Args>(args)...));
}

/// The same for a result that exists only if the constraint holds; returns it.
template <class T, class... Args>
T require(std::optional<T> result, std::string_view constraint, fmt::format_string<Args...> format,
          Args&&... args) {
  if (!result) throw ConstraintError(constraint, fmt::format(format, std::forward<Args>(args)...));
  return *std::move(result);
}

}  // namespace opref
