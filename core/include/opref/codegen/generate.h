#pragma once

#include <iosfwd>
#include <set>
#include <string>
#include <string_view>

#include "opref/graph/model.h"

namespace opref {

/// A model as C++. @see codegen.md
struct GeneratedCode {
  std::string header;         ///< For `<name>.h`.
  std::string source;         ///< For `<name>.cpp`.
  std::string example;        ///< A program that runs the model on raw files.
  std::set<std::string> ops;  ///< The structs that it calls, such as "v1::Clamp".
};

/// What `generate_code` calls a model of that name: lower-case letters, digits and underscores.
std::string code_name(std::string_view name);

/// Writes the model's constants to `parameters`, a new stream that can seek, and gives its code.
GeneratedCode generate_code(const Model& model, std::string_view name, std::ostream& parameters);

}  // namespace opref
