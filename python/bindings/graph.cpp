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

}  // namespace

void bind_graph(py::module_& module) {
  py::class_<Node>(module, "Node", "An op applied to values, which are numbers within its graph.")
      .def_readonly("op", &Node::op)
      .def_readonly("name", &Node::name)
      .def_readonly("inputs", &Node::inputs)
      .def_readonly("outputs", &Node::outputs)
      .def("__str__", [](const Node& self) { return describe(self); });

  py::class_<Model, std::shared_ptr<Model>>(module, "Graph", "The C++ model.")
      .def(py::init())
      .def_readwrite("name", &Model::name)
      .def("add", &Model::add, "op"_a, "inputs"_a, "name"_a)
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

  module.def("read_model", read_model, "path"_a, py::call_guard<Unlocked>());
}

}  // namespace opref::python
