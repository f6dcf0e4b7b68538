#pragma once

#include <iosfwd>
#include <set>
#include <string>
#include <vector>

#include "opref/graph/model.h"
#include "src/codegen/spelling.h"
#include "src/ir/weights.h"

/// @file
/// A graph as straight-line C++.

namespace opref::codegen {

/// What the functions of one source file share.
struct Unit {
  ir::WeightWriter constants;
  size_t hash = 0;            ///< Of the constants that were written.
  std::set<std::string> ops;  ///< The structs that are called.
  std::string functions;      ///< One for each body, before those that call it.
  int function_count = 0;

  void add_to_hash(std::string_view bytes);
};

/// The statements of a function, and the expressions that give its results after them.
struct Statements {
  std::string text;
  std::vector<std::string> results;
};

/// `inputs` are the expressions that give the model's inputs. The statements read constants from a
/// `ParameterFile` called `parameters`.
Statements statements_of(const Model& model, const std::vector<std::string>& inputs, Unit& unit);

}  // namespace opref::codegen
