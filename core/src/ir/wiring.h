#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string>
#include <vector>

/// @file
/// The layers of one `net` or body and the edges between them, before any op is looked at.

namespace opref::ir {

/// An output of a layer, by positions.
struct Source {
  size_t layer;
  size_t output;
};

struct Layer {
  pugi::xml_node xml;
  int64_t id;
  std::vector<Source> inputs;

  std::string_view type() const { return xml.attribute("type").value(); }
  std::string_view name() const { return xml.attribute("name").value(); }
  bool is(std::string_view lower_case_type) const;
};

/// How messages name the layer.
std::string describe(const Layer& layer);

struct Wiring {
  /// In document order.
  std::vector<Layer> layers;
  /// The Parameters, all that the Results need, and the Results, in an order that can run.
  std::vector<size_t> order;
};

/// Throws `Error` for a repeated id, an edge without a port, an input without an edge, or a cycle.
Wiring read_wiring(pugi::xml_node net);

/// An XML attribute that must be there. Throws `Error`.
/// @{
std::string_view text_attribute(pugi::xml_node element, const char* name);
int64_t integer_attribute(pugi::xml_node element, const char* name);
/// @}

}  // namespace opref::ir
