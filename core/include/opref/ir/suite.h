#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "opref/graph/model.h"

/// @file
/// The suites that `opref generate` writes. @see suite-format.md

namespace opref {

/// A tensor in a suite.
struct StoredTensor {
  ElementType type;            ///< Its element type.
  Shape shape;                 ///< Its extents.
  std::filesystem::path file;  ///< Its raw elements.

  /// Reads the file. Throws `Error` if it is missing or of another size.
  Tensor read() const;
};

/// One output: `value` bit for bit or, given an `upper`, anything from one to the other.
struct StoredOutput {
  StoredTensor value;                 ///< The reference's result, or the lower end.
  std::optional<StoredTensor> upper;  ///< The upper end, in conformance vectors.
};

/// One run of a case.
struct StoredRun {
  std::vector<StoredTensor> inputs;    ///< In the model's order.
  std::vector<StoredOutput> expected;  ///< Likewise; empty if the suite holds none.

  /// Reads the inputs.
  Tensors read_inputs() const;
};

/// A model, and the runs to make on one compilation of it.
struct StoredCase {
  std::string name;                  ///< Such as "ReLU-1/f32/row/normal".
  std::filesystem::path model_path;  ///< Its IR.
  std::vector<StoredRun> runs;       ///< At least one.
  bool is_random = false;            ///< Whether its inputs count as random for the judge.
  std::string violates;              ///< If a plugin must reject it, the constraint's number.

  /// Reads the model, even if it violates a constraint.
  Model read_model() const;
};

/// Reads a suite's manifest, but none of its other files. Throws `Error`, naming file and cause.
std::vector<StoredCase> read_suite(const std::filesystem::path& folder);

}  // namespace opref
