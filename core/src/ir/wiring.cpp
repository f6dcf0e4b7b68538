#include "src/ir/wiring.h"

#include <map>
#include <unordered_map>

#include "opref/reference/error.h"
#include "opref/types/text.h"

namespace opref::ir {
namespace {

constexpr size_t unconnected = -1;

/// The position of each port of one direction, by layer id and port id.
class PortIndex {
 public:
  explicit PortIndex(const char* direction) : direction_(direction) {}

  size_t add_ports(const Layer& layer, size_t position) {
    size_t count = 0;
    for (const pugi::xml_node port : layer.xml.child(direction_).children("port")) {
      const int64_t id = integer_attribute(port, "id");
      if (!ports_.try_emplace({layer.id, id}, Source{position, count++}).second) {
        throw Error("{} has two {} ports with id {}", describe(layer), direction_, id);
      }
    }
    return count;
  }

  Source find(pugi::xml_node edge, const char* layer_key, const char* port_key) const {
    const std::pair key{integer_attribute(edge, layer_key), integer_attribute(edge, port_key)};
    const auto found = ports_.find(key);
    if (found == ports_.end()) {
      throw Error("an edge names {} port {} of layer {}, which does not exist", direction_,
                  key.second, key.first);
    }
    return found->second;
  }

 private:
  const char* direction_;
  std::map<std::pair<int64_t, int64_t>, Source> ports_;
};

std::vector<Layer> read_layers(pugi::xml_node net) {
  std::vector<Layer> layers;
  std::unordered_map<int64_t, size_t> by_id;
  PortIndex inputs("input");
  PortIndex outputs("output");
  for (const pugi::xml_node xml : net.child("layers").children("layer")) {
    Layer layer{xml, integer_attribute(xml, "id"), {}};
    if (const auto [other, is_new] = by_id.try_emplace(layer.id, layers.size()); !is_new) {
      throw Error("{} has the id {} of {}", describe(layer), layer.id,
                  describe(layers[other->second]));
    }
    layer.inputs.resize(inputs.add_ports(layer, layers.size()), {unconnected, 0});
    outputs.add_ports(layer, layers.size());
    layers.push_back(std::move(layer));
  }
  for (const pugi::xml_node edge : net.child("edges").children("edge")) {
    const auto [layer, input] = inputs.find(edge, "to-layer", "to-port");
    Source& source = layers[layer].inputs[input];
    if (source.layer != unconnected) {
      throw Error("{} has two edges into input {}", describe(layers[layer]), input);
    }
    source = outputs.find(edge, "from-layer", "from-port");
  }
  return layers;
}

/// Orders layers depth first, so that a weight is unpacked just before its use. The stack is
/// explicit, since a model can be a chain of a million layers.
class Scheduler {
 public:
  explicit Scheduler(Wiring& wiring) : wiring_(&wiring), states_(wiring.layers.size()) {}

  void schedule(size_t root) {
    enter(root);
    while (!path_.empty()) {
      auto& [position, next_input] = path_.back();
      const Layer& layer = wiring_->layers[position];
      if (next_input == layer.inputs.size()) {
        states_[position] = State::done;
        wiring_->order.push_back(position);
        path_.pop_back();
      } else if (layer.inputs[next_input].layer == unconnected) {
        throw Error("{} has no edge into input {}", describe(layer), next_input);
      } else {
        enter(layer.inputs[next_input++].layer);
      }
    }
  }

 private:
  enum class State : uint8_t { unseen, open, done };

  void enter(size_t position) {
    if (states_[position] == State::done) return;
    if (states_[position] == State::open) {
      throw Error("{} depends on itself", describe(wiring_->layers[position]));
    }
    states_[position] = State::open;
    path_.emplace_back(position, 0);
  }

  Wiring* wiring_;
  std::vector<State> states_;
  std::vector<std::pair<size_t, size_t>> path_;
};

}  // namespace

bool Layer::is(std::string_view lower_case_type) const {
  return lower_case(type()) == lower_case_type;
}

std::string describe(const Layer& layer) {
  return fmt::format("layer {} of type {}", quote(layer.name()), quote(layer.type()));
}

Wiring read_wiring(pugi::xml_node net) {
  Wiring wiring{read_layers(net), {}};
  Scheduler scheduler(wiring);
  // Assign layers are roots too: dropping them would silently lose a model's state.
  for (const std::string_view root : {"parameter", "result", "assign"}) {
    for (size_t position = 0; position < wiring.layers.size(); ++position) {
      if (wiring.layers[position].is(root)) scheduler.schedule(position);
    }
  }
  return wiring;
}

std::string_view text_attribute(pugi::xml_node element, const char* name) {
  const pugi::xml_attribute attribute = element.attribute(name);
  if (attribute.empty()) throw Error("attribute {} of <{}> is missing", name, element.name());
  return attribute.value();
}

int64_t integer_attribute(pugi::xml_node element, const char* name) {
  const std::string_view text = text_attribute(element, name);
  try {
    return parse_integer(text);
  } catch (const Error& error) {
    throw Error("attribute {} of <{}>: {}", name, element.name(), error.what());
  }
}

}  // namespace opref::ir
