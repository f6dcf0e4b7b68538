#pragma once

#include "opref/ops/definition.h"

namespace opref::v1 {

/// An input of a model. @see Parameter_1.md
struct Parameter {
  static constexpr Signature signature{"Parameter-1",
                                       "() -> (output: element_type), element_type: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  ElementType element_type;
  PartialShape shape;

  void attributes(auto& visit) {
    visit("element_type", element_type, required);
    visit("shape", shape, required);
  }
  Types infer(Operands /*in*/) const { return {shape}; }
  /// Throws `Error`: the caller of a model supplies the value.
  static void evaluate(Inputs in, Outputs out);
};

/// A tensor that a model holds. @see Constant_1.md
struct Constant {
  static constexpr Signature signature{"Constant-1", "() -> (output: any)"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  Tensor value;

  void attributes(auto& visit) { visit("value", value, required); }
  Types infer(Operands /*in*/) const { return {type_of(value)}; }
  void evaluate(Inputs /*in*/, Outputs out) const { out.share(0, value); }
};

/// An output of a model. @see Result_1.md
struct Result {
  static constexpr Signature signature{"Result-1", "(data: T) -> (output: T), T: any"};
  static constexpr Accuracy accuracy = Accuracy::movement;

  static Types infer(Operands in) { return {in[0].type}; }
  static void evaluate(Inputs in, Outputs out) { out.share(0, in[0]); }
};

}  // namespace opref::v1
