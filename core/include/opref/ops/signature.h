#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "opref/reference/element_type.h"

namespace opref {

/// An op's versioned name and its ports, such as
/// `{"Gather-8", "(data: T, indices: index, axis: index) -> (output: T), T: any"}`.
///
/// `name?` is optional, and `name...` stands for any number of tensors. A port's type is a
/// variable, on which all its ports agree, or a set. A set joins element types and these classes
/// with `|`: `float`, `integer`, `numeric` (both), `index` (integers of whole bytes) and `any`. A
/// variable that is named like an attribute takes that attribute's value.
struct Signature {
  std::string_view name;   ///< Such as "Gather-8".
  std::string_view ports;  ///< Inputs, outputs and type variables.
};

/// A set of element types, by their numbers.
using TypeSet = std::bitset<element_traits.size()>;

/// Reads a set as signatures write it. Throws `Error`.
TypeSet parse_type_set(std::string_view text);

/// One input or output of a signature.
struct Port {
  /// How many tensors a port takes.
  enum class Count : uint8_t {
    one,       ///< Exactly one.
    optional,  ///< One or none: `name?`.
    many,      ///< Any number: `name...`.
  };

  std::string name;           ///< As on the op's page.
  Count count = Count::one;   ///< How many tensors it takes.
  std::string variable;       ///< Empty if the port's type is its own.
  std::string set;            ///< As written.
  TypeSet types;              ///< The types that `set` holds.
  std::string alternatives;   ///< The set that may stand in for the variable, as written.
  TypeSet alternative_types;  ///< The types that `alternatives` holds.
};

/// All ports of a signature.
struct Ports {
  std::vector<Port> inputs;   ///< In order.
  std::vector<Port> outputs;  ///< In order.
};

/// Reads a signature's ports. Throws `Error`.
Ports parse_ports(const Signature& signature);

/// The port that tensor `index` belongs to: the last port takes all that follow.
const Port& port_at(const std::vector<Port>& ports, size_t index);

}  // namespace opref
