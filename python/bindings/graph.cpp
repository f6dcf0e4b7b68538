#include <pybind11/stl/filesystem.h>

#include <sstream>

#include "module.h"
#include "opref/ir/ir.h"
#include "opref/runtime/evaluate.h"

namespace opref::python {
namespace {

std::pair<py::bytes, py::bytes> serialize(const Model& model) {
  std::ostringstream xml;
  std::ostringstream weights;
  write_model(model, xml, weights);
  return {xml.view(), weights.view()};
}

Violations violations(bool keeps) { return keeps ? Violations::keep : Violations::refuse; }

}  // namespace

void bind_graph(py::module_& module) {
  py::class_<Node>(module, "Node", "An op applied to values, which are numbers within its graph.")
      .def_readonly("op", &Node::op)
      .def_readonly("name", &Node::name)
      .def_readonly("inputs", &Node::inputs)
      .def_readonly("outputs", &Node::outputs)
      .def_readonly("rt_info", &Node::rt_info)
      .def("__str__", [](const Node& self) { return describe(self); });

  py::class_<Model, std::shared_ptr<Model>>(module, "Graph", "The C++ model.")
      .def(py::init())
      .def_readwrite("name", &Model::name)
      .def(
          "add",
          [](Model& self, Op op, std::vector<ValueId> inputs, std::string name, std::string rt_info,
             bool keeps_violations) {
            std::vector<ValueId> outputs = self.add(std::move(op), std::move(inputs),
                                                    std::move(name), violations(keeps_violations));
            self.set_node_rt_info(self.nodes().size() - 1, std::move(rt_info));
            return outputs;
          },
          "op"_a, "inputs"_a, "name"_a = "", "rt_info"_a = "", "keeps_violations"_a = false)
      .def("set_names", &Model::set_names, "value"_a, "names"_a)
      .def_property_readonly("nodes", &Model::nodes, py::return_value_policy::copy)
      .def_property_readonly("inputs", &Model::inputs)
      .def_property_readonly("outputs", &Model::outputs)
      .def(
          "operand",
          [](const Model& self, ValueId value) { return self.values().at(value).operand; },
          "value"_a)
      .def("names_of", &Model::names_of, "value"_a)
      .def("find_input", &Model::find_input, "name"_a)
      .def("find_output", &Model::find_output, "name"_a)
      .def("find_value", &Model::find_value, "name"_a)
      .def(
          "with_input_shapes",
          [](const Model& self, const std::vector<PartialShape>& shapes) {
            return with_input_shapes(self, shapes);
          },
          "shapes"_a)
      .def(
          "evaluate",
          [](const Model& self, const Tensors& in, const std::vector<ValueId>& wanted) {
            return evaluate(self, in, wanted);
          },
          "inputs"_a, "wanted"_a, py::call_guard<Unlocked>())
      .def("save", save_model, "path"_a, py::call_guard<Unlocked>())
      .def("serialize", serialize, "The XML and the weights.");

  py::class_<Body>(module, "Body", "A graph as an attribute, and how it connects to its op.")
      .def(py::init([](std::shared_ptr<Model> graph, std::vector<size_t> inputs,
                       std::vector<size_t> outputs) {
             return Body{std::move(graph), std::move(inputs), std::move(outputs)};
           }),
           "graph"_a, "inputs"_a, "outputs"_a)
      .def_property_readonly("graph",
                             [](const Body& self) {
                               return std::const_pointer_cast<Model>(
                                   std::dynamic_pointer_cast<const Model>(self.graph));
                             })
      .def_readonly("inputs", &Body::inputs)
      .def_readonly("outputs", &Body::outputs);

  module.def(
      "read_model",
      [](const std::filesystem::path& path, bool keeps_violations) {
        return read_model(path, violations(keeps_violations));
      },
      "path"_a, "keeps_violations"_a = false, py::call_guard<Unlocked>());
  module.def(
      "parse_model",
      [](const py::bytes& xml, const py::bytes& weights) {
        return parse_model(xml, weights, Violations::keep);
      },
      "xml"_a, "weights"_a, "The inverse of `Graph.serialize`, for invalid graphs too.");
}

}  // namespace opref::python
