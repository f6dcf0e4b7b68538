#pragma once

#include <string_view>
#include <vector>

#include "opref/ops/op.h"

namespace opref {

/// Holds one call of an op to its signature, so that no op checks arity or element types itself.
class TypeCheck {
 public:
  /// Checks the number and types of the inputs, and binds the type variables.
  TypeCheck(const Op& op, Operands in);

  /// Gives the outputs their element types, and checks the limit on rank.
  void complete(Types& outputs) const;

 private:
  struct Binding {
    std::string_view variable;
    ElementType type;
    std::string_view source;  ///< The port that bound it.
  };

  void check_count(size_t count) const;
  void bind(const Port& port, ElementType type);
  const Binding* find(std::string_view variable) const;

  const Ports* ports_;
  std::vector<Binding> bindings_;
};

}  // namespace opref
