#pragma once

#include <filesystem>
#include <iosfwd>

#include "opref/graph/model.h"

/// @file
/// OpenVINO's IR: a graph in XML, and its constants in a `.bin` file of the same stem.

namespace opref {

/// How deep bodies may lie inside bodies.
inline constexpr int max_body_depth = 32;

/// Reads IR of version 10 or 11. A `.bin` of 1 MB or more is mapped, not copied; if it is later
/// rewritten in place, using the model is an error. Throws `Error`, naming file, node and cause.
Model read_model(const std::filesystem::path& xml_path, Violations violations = Violations::refuse);

/// Reads the same from memory. The model keeps `weights`.
Model parse_model(std::string_view xml, std::string weights,
                  Violations violations = Violations::refuse);

/// Writes IR of version 11. Existing files are replaced only once both new ones are complete.
void save_model(const Model& model, const std::filesystem::path& xml_path);

/// Writes the same to two streams.
void write_model(const Model& model, std::ostream& xml, std::ostream& weights);

}  // namespace opref
