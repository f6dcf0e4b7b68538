#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <pugixml.hpp>

#include "opref/ir/ir.h"
#include "opref/ops/catalog.h"
#include "opref/ops/infrastructure.h"
#include "opref/types/text.h"
#include "src/ir/spelling.h"
#include "src/ir/weights.h"

namespace opref {
namespace ir {
namespace {

void set(pugi::xml_node element, const std::string& name, const auto& value) {
  const std::string text = fmt::format("{}", value);
  if (text.find('\0') != std::string::npos) {
    throw Error("XML cannot hold the NUL in {}", quote(text));
  }
  element.append_attribute(name.c_str()) = text.c_str();
}

void append_rt_info(pugi::xml_node element, const std::string& xml) {
  if (!xml.empty()) element.append_buffer(xml.data(), xml.size());
}

pugi::xml_node write_port(pugi::xml_node ports, size_t id, const TensorType& type) {
  pugi::xml_node port = ports.append_child("port");
  set(port, "id", id);
  set(port, "precision", format_precision(type.element));
  for (const Dimension dimension : type.shape.dimensions()) {
    port.append_child("dim").text() =
        static_cast<long long>(dimension.is_static() ? dimension.min : -1);
  }
  return port;
}

/// Writes a `net` or a body. A layer's id is its node's position.
class GraphWriter {
 public:
  GraphWriter(const Model& model, WeightWriter& weights) : model_(&model), weights_(&weights) {}

  void write(pugi::xml_node net) const {
    model_->check_weights();
    pugi::xml_node layers = net.append_child("layers");
    pugi::xml_node edges = net.append_child("edges");
    for (size_t id = 0; id < model_->nodes().size(); ++id) {
      const Node& node = model_->nodes()[id];
      write_layer(layers.append_child("layer"), id, node);
      for (size_t input = 0; input < node.inputs.size(); ++input) {
        const ValueId value = node.inputs[input];
        const Node& source = model_->producer(value);
        const pugi::xml_node edge = edges.append_child("edge");
        set(edge, "from-layer", layer_of(value));
        set(edge, "from-port", source.inputs.size() + value - source.outputs[0]);
        set(edge, "to-layer", id);
        set(edge, "to-port", input);
      }
    }
  }

 private:
  size_t layer_of(ValueId value) const { return model_->values()[value].producer; }

  void write_layer(pugi::xml_node layer, size_t id, const Node& node) const {
    const CatalogEntry& entry = find_op(node.op.name());
    set(layer, "id", id);
    set(layer, "name", node.name);
    set(layer, "type", entry.ir_type);
    set(layer, "version", fmt::format("opset{}", entry.opsets.front()));
    write_attributes(layer, node);
    append_rt_info(layer, node.rt_info);

    const pugi::xml_node inputs =
        node.inputs.empty() ? pugi::xml_node() : layer.append_child("input");
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      write_port(inputs, i, model_->type_of(node.inputs[i]));
    }
    if (node.op.as<v1::Result>() != nullptr) {
      const std::vector<std::string>& names = model_->values()[node.outputs[0]].names;
      if (!names.empty()) set(layer, "output_names", format_names(names));
      return;
    }
    const pugi::xml_node outputs = layer.append_child("output");
    for (size_t i = 0; i < node.outputs.size(); ++i) {
      const Value& value = model_->values()[node.outputs[i]];
      const pugi::xml_node port = write_port(outputs, node.inputs.size() + i, value.operand.type);
      if (!value.names.empty()) set(port, "names", format_names(value.names));
      append_rt_info(port, value.rt_info);
    }
  }

  void write_attributes(pugi::xml_node layer, const Node& node) const {
    const auto data = [&] {
      return layer.child("data").empty() ? layer.prepend_child("data") : layer.child("data");
    };
    std::vector<Operand> operands(node.inputs.size());
    std::ranges::transform(node.inputs, operands.begin(),
                           [&](ValueId x) { return model_->values()[x].operand; });
    for (const auto& [name, value] : node.op.spelled_out(operands).attributes()) {
      if (const auto* tensor = std::get_if<Tensor>(&value)) {
        const Extent extent = weights_->write(*tensor);
        set(data(), "element_type", tensor->type());
        set(data(), "shape", format_value(tensor->shape()));
        set(data(), "offset", extent.offset);
        set(data(), "size", extent.size);
      } else if (const auto* body = std::get_if<Body>(&value)) {
        write_body(layer, name, *body, node.inputs.size());
      } else {
        set(data(), ir_name(node.op.type().attribute(name)), format_value(value));
      }
    }
  }

  void write_body(pugi::xml_node layer, const std::string& name, const Body& body,
                  size_t first_output_port) const {
    const Model& model = model_of(body);
    const GraphWriter writer(model, *weights_);
    pugi::xml_node map = layer.append_child(port_map_name(name).c_str());
    const auto connect = [&](const char* direction, size_t port, ValueId inner) {
      const pugi::xml_node entry = map.append_child(direction);
      set(entry, "external_port_id", port);
      set(entry, "internal_layer_id", writer.layer_of(inner));
    };
    for (size_t i = 0; i < body.inputs.size(); ++i) {
      connect("input", body.inputs[i], model.inputs().at(i));
    }
    for (size_t i = 0; i < body.outputs.size(); ++i) {
      connect("output", first_output_port + i, model.outputs().at(body.outputs[i]));
    }
    writer.write(layer.append_child(name.c_str()));
  }

  const Model* model_;
  WeightWriter* weights_;
};

/// A file that takes the place of `path` only when it is committed.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path path) : path_(std::move(path)), temporary_(path_) {
    static std::atomic<int> serial = 0;
    temporary_ += fmt::format(".{}-{}.tmp", getpid(), ++serial);
    if (std::error_code unknown; std::filesystem::is_directory(path_, unknown)) {
      fail(std::make_error_code(std::errc::is_a_directory));
    }
    stream_.open(temporary_, std::ios::binary);
    check();
  }
  ~PendingFile() {
    std::error_code gone;
    std::filesystem::remove(temporary_, gone);
  }
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  std::ostream& stream() { return stream_; }

  void close() {
    stream_.close();
    check();
  }

  void commit() const {
    std::error_code cause;
    std::filesystem::rename(temporary_, path_, cause);
    if (cause) fail(cause);
  }

 private:
  void check() const {
    if (stream_.fail()) fail({errno, std::generic_category()});
  }
  void fail(std::error_code cause) const {
    throw Error("cannot write {}: {}", path_.string(), cause.message());
  }

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

}  // namespace
}  // namespace ir

void write_model(const Model& model, std::ostream& xml, std::ostream& weights) {
  pugi::xml_document document;
  const pugi::xml_node net = document.append_child("net");
  ir::set(net, "name", model.name);
  ir::set(net, "version", 11);
  ir::WeightWriter weight_writer(weights);
  ir::GraphWriter(model, weight_writer).write(net);
  ir::append_rt_info(net, model.rt_info);
  document.save(xml);
}

void save_model(const Model& model, const std::filesystem::path& xml_path) {
  if (xml_path.extension() != ".xml") {
    throw Error("{}: an IR file must end in .xml", xml_path.string());
  }
  ir::PendingFile xml(xml_path);
  ir::PendingFile weights(std::filesystem::path(xml_path).replace_extension(".bin"));
  write_model(model, xml.stream(), weights.stream());
  xml.close();
  weights.close();
  weights.commit();
  xml.commit();
}

}  // namespace opref
