#include <map>
#include <sstream>

#include "opref/ir/ir.h"
#include "opref/ops/catalog.h"
#include "opref/reference/parallel.h"
#include "opref/types/text.h"
#include "src/ir/pre_process.h"
#include "src/ir/spelling.h"
#include "src/ir/weights.h"
#include "src/ir/wiring.h"

namespace opref {
namespace ir {
namespace {

const CatalogEntry& entry_of(const Layer& layer) {
  const std::string_view version = layer.xml.attribute("version").value();
  const CatalogEntry* entry = nullptr;
  if (version.starts_with("opset") &&
      version.find_first_not_of("0123456789", 5) == std::string_view::npos) {
    // Old files put MVN, which came with opset2, in opset1.
    const bool misplaced = version == "opset1" && layer.is("mvn");
    entry = find_in_opset(layer.type(), misplaced ? 2 : parse_integer(version.substr(5)));
  }
  if (entry == nullptr) {
    throw Error("{}: opref has no such op in {}", describe(layer), quote(version));
  }
  return *entry;
}

std::string rt_info_of(pugi::xml_node element) {
  const pugi::xml_node rt_info = element.child("rt_info");
  if (rt_info.empty()) return {};
  std::ostringstream text;
  rt_info.print(text, "", pugi::format_raw);
  return text.str();
}

/// Reads a `net` or a body.
class GraphReader {
 public:
  GraphReader(pugi::xml_node net, int64_t version, WeightReader& weights, int depth,
              Violations violations)
      : net_(net),
        version_(version),
        weights_(&weights),
        depth_(depth),
        violations_(violations),
        wiring_(read_wiring(net)) {}

  Model read() {
    std::vector<std::vector<ValueId>> outputs(wiring_.layers.size());
    for (const size_t position : wiring_.order) {
      const Layer& layer = wiring_.layers[position];
      std::vector<ValueId> inputs;
      for (const auto& [source, output] : layer.inputs) {
        if (output >= outputs[source].size()) {
          throw Error("{} has no output {}", describe(wiring_.layers[source]), output);
        }
        inputs.push_back(outputs[source][output]);
      }
      outputs[position] = add_layer(layer, std::move(inputs));
      poll_interrupt();
    }
    if (model_.outputs().empty()) throw Error("the graph has no Result layer");
    return std::move(model_);
  }

 private:
  std::vector<ValueId> add_layer(const Layer& layer, std::vector<ValueId> inputs) {
    std::vector<ValueId> outputs =
        model_.add(read_op(layer), std::move(inputs), std::string(layer.name()), violations_);
    if (version_ > 10) model_.set_node_rt_info(model_.nodes().size() - 1, rt_info_of(layer.xml));
    pugi::xml_node port = layer.xml.child("output").child("port");
    for (const ValueId output : outputs) {
      model_.set_names(output, parse_names(port.attribute("names").value()));
      if (version_ > 10) model_.set_rt_info(output, rt_info_of(port));
      port = port.next_sibling("port");
    }
    if (layer.is("result")) {
      model_.set_names(outputs[0], parse_names(layer.xml.attribute("output_names").value()));
      results_[layer.id] = model_.outputs().size() - 1;
    }
    if (layer.is("parameter")) {
      parameters_[layer.id] = model_.inputs().size() - 1;
      outputs[0] = subtract_means(net_.child("pre-process"), *weights_, model_, outputs[0]);
    }
    return outputs;
  }

  Op read_op(const Layer& layer) {
    const OpClass& type = entry_of(layer).type();
    Attributes values;
    for (const AttributeInfo& attribute : type.attributes) {
      try {
        if (auto value = read_attribute(layer, attribute)) {
          values.emplace_back(attribute.name, *value);
        }
      } catch (const Error& error) {
        throw Error("{}: attribute {}: {}", opref::describe(type.name(), layer.name()),
                    attribute.name, error.what());
      }
    }
    return {type, std::move(values), layer.name()};
  }

  std::optional<AttributeValue> read_attribute(const Layer& layer, const AttributeInfo& attribute) {
    const pugi::xml_node data = layer.xml.child("data");
    const AttributeValue& kind = attribute.default_value;
    if (std::holds_alternative<Tensor>(kind)) return read_tensor(data);
    if (std::holds_alternative<Body>(kind)) return read_body(layer, std::string(attribute.name));
    const pugi::xml_attribute text = data.attribute(ir_name(attribute).c_str());
    if (!text.empty()) return parse_value(text.value(), kind);
    if (!attribute.rules.ir_default.empty()) return parse_value(attribute.rules.ir_default, kind);
    return std::nullopt;
  }

  Tensor read_tensor(pugi::xml_node data) {
    return weights_->read(parse_element_type(text_attribute(data, "element_type")),
                          PartialShape::parse(text_attribute(data, "shape")).to_shape(),
                          {integer_attribute(data, "offset"), integer_attribute(data, "size")});
  }

  Body read_body(const Layer& layer, const std::string& name) {
    if (depth_ == max_body_depth) throw Error("bodies nest deeper than {}", max_body_depth);
    const pugi::xml_node net = layer.xml.child(name.c_str());
    if (net.empty()) throw Error("it is missing");
    GraphReader reader(net, version_, *weights_, depth_ + 1, violations_);
    Body body{.graph = std::make_shared<Model>(reader.read())};

    const pugi::xml_node map = layer.xml.child(port_map_name(name).c_str());
    const auto inner = [](pugi::xml_node entry, const std::map<int64_t, size_t>& positions) {
      const int64_t id = integer_attribute(entry, "internal_layer_id");
      if (!positions.contains(id)) throw Error("layer {} is no {} of the body", id, entry.name());
      return positions.at(id);
    };
    std::map<size_t, int64_t> inputs;
    for (const pugi::xml_node entry : map.children("input")) {
      inputs[inner(entry, reader.parameters_)] = integer_attribute(entry, "external_port_id");
    }
    if (inputs.size() < reader.parameters_.size()) {
      throw Error("the port map leaves a Parameter out");
    }
    for (const auto& [parameter, operand] : inputs) body.inputs.push_back(operand);
    // Only the order of the outputs' ids counts.
    std::map<int64_t, size_t> outputs;
    for (const pugi::xml_node entry : map.children("output")) {
      outputs[integer_attribute(entry, "external_port_id")] = inner(entry, reader.results_);
    }
    for (const auto& [id, result] : outputs) body.outputs.push_back(result);
    return body;
  }

  pugi::xml_node net_;
  int64_t version_;
  WeightReader* weights_;
  int depth_;
  Violations violations_;
  Wiring wiring_;
  Model model_;
  std::map<int64_t, size_t> parameters_;  ///< Positions among the inputs, by layer id.
  std::map<int64_t, size_t> results_;
};

Model read_document(const pugi::xml_document& document, const pugi::xml_parse_result& parsed,
                    WeightReader weights, Violations violations) {
  if (!parsed) throw Error("malformed XML at byte {}: {}", parsed.offset, parsed.description());
  const pugi::xml_node net = document.document_element();
  if (lower_case(net.name()) != "net") {
    throw Error("the root is <{}>, but IR has <net>", net.name());
  }
  const int64_t version = integer_attribute(net, "version");
  if (version != 10 && version != 11) throw Error("IR version {} is neither 10 nor 11", version);

  Model model = GraphReader(net, version, weights, 0, violations).read();
  model.name = net.attribute("name").as_string("model");
  model.rt_info = rt_info_of(net);
  model.watch_weights(weights.change_check());
  return model;
}

Model read_file(const std::filesystem::path& path, Violations violations) {
  pugi::xml_document document;
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    throw Error("this is a folder, not an IR .xml file");
  }
  const pugi::xml_parse_result parsed = document.load_file(path.c_str());
  if (parsed.status == pugi::status_file_not_found) throw Error("cannot open the file");
  const std::filesystem::path weights = std::filesystem::path(path).replace_extension(".bin");
  return read_document(document, parsed, WeightReader(weights), violations);
}

}  // namespace
}  // namespace ir

Model read_model(const std::filesystem::path& xml_path, Violations violations) {
  try {
    return ir::read_file(xml_path, violations);
  } catch (const Error& error) {
    throw Error("{}: {}", xml_path.string(), error.what());
  }
}

Model parse_model(std::string_view xml, std::string weights, Violations violations) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(xml.data(), xml.size());
  return ir::read_document(document, parsed, ir::WeightReader::of(std::move(weights)), violations);
}

}  // namespace opref
