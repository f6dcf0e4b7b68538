// One binding serves every op, through its schema.

#include <pybind11/typing.h>

#include "module.h"
#include "opref/ops/catalog.h"
#include "opref/reference/movement.h"
#include "opref/runtime/evaluate.h"

namespace opref::python {
namespace {

/// What pages call each alternative of `AttributeValue`.
constexpr std::array<std::string_view, std::variant_size_v<AttributeValue>> kind_names{
    "boolean", "int",          "float", "string", "int[]",
    "float[]", "element type", "shape", "tensor", "graph"};

constexpr auto accuracy_names =
    name_table("movement", "exact", "selection", "function", "sum", "mean", "composite");
constexpr auto count_names = name_table("one", "optional", "many");

AttributeValue to_attribute(const py::handle& value, const AttributeValue& like) {
  const auto convert = [&]<class T>(const T& /*kind*/) -> AttributeValue {
    py::detail::make_caster<T> caster;
    // Left to itself, pybind11 would take any object for a boolean, and truncate floats.
    const bool strict = !std::same_as<T, double> && !std::same_as<T, std::vector<double>>;
    if (value.is_none() || !caster.load(value, !strict)) {
      throw Error("{} is no {}", py::repr(value).cast<std::string>(), kind_names[like.index()]);
    }
    return py::detail::cast_op<T>(caster);
  };
  AttributeValue result = std::visit(convert, like);
  const auto* number = std::get_if<double>(&result);
  if (number != nullptr && py::isinstance<py::int_>(value) && !value.equal(py::float_(*number))) {
    throw Error("{} has more digits than a float attribute holds",
                py::repr(value).cast<std::string>());
  }
  // The caller may change the array later.
  if (auto* tensor = std::get_if<Tensor>(&result)) *tensor = reference::copied(*tensor);
  return result;
}

Op make_op(const CatalogEntry& entry, const py::typing::Dict<py::str, py::object>& given,
           std::string_view node) {
  const OpClass& type = entry.type();
  Attributes values;
  for (const auto [key, value] : given) {
    const auto name = key.cast<std::string>();
    try {
      values.emplace_back(name, to_attribute(value, type.attribute(name).default_value));
    } catch (const Error& error) {
      throw Error("{}: attribute {}: {}", describe(type.name(), node), name, error.what());
    }
  }
  return {type, std::move(values), node};
}

py::object to_python(const AttributeValue& value) {
  return std::visit([](const auto& held) { return py::cast(held, py::return_value_policy::copy); },
                    value);
}

void bind_schema(py::module_& module) {
  py::class_<Port>(module, "Port")
      .def_readonly("name", &Port::name)
      .def_readonly("variable", &Port::variable)
      .def_readonly("alternatives", &Port::alternatives)
      .def_readonly("type_set", &Port::set)
      .def_property_readonly(
          "count", [](const Port& self) { return count_names[static_cast<size_t>(self.count)]; });

  py::class_<AttributeInfo>(module, "Attribute")
      .def_readonly("name", &AttributeInfo::name)
      .def_readonly("choices", &AttributeInfo::choices)
      .def_property_readonly(
          "kind", [](const AttributeInfo& self) { return kind_names[self.default_value.index()]; })
      .def_property_readonly("required",
                             [](const AttributeInfo& self) { return self.rules.required; })
      .def_property_readonly("default", [](const AttributeInfo& self) {
        return self.rules.required ? py::none() : to_python(self.default_value);
      });

  using Entry = CatalogEntry;
  py::class_<Entry>(module, "Schema", "One op version of the catalog.")
      .def_readonly("name", &Entry::name)
      .def_readonly("category", &Entry::category)
      .def_readonly("ir_type", &Entry::ir_type)
      .def_readonly("opsets", &Entry::opsets)
      .def_property_readonly("accuracy",
                             [](const Entry& self) {
                               return accuracy_names[static_cast<size_t>(self.type().accuracy)];
                             })
      .def_property_readonly("inputs", [](const Entry& self) { return self.type().ports.inputs; })
      .def_property_readonly("outputs", [](const Entry& self) { return self.type().ports.outputs; })
      .def_property_readonly("attributes",
                             [](const Entry& self) { return self.type().attributes; });

  module.def("catalog", [] { return std::vector(catalog().begin(), catalog().end()); });
  module.def("find_op", find_op, "name"_a, py::return_value_policy::reference);
}

}  // namespace

void bind_ops(py::module_& module) {
  bind_schema(module);
  py::class_<Op>(module, "Op", "An op with its attributes.")
      .def(py::init(&make_op), "schema"_a, "attributes"_a, "node"_a = "")
      .def_property_readonly("name", &Op::name)
      .def_property_readonly(
          "accuracy",
          [](const Op& self) { return accuracy_names[static_cast<size_t>(self.accuracy())]; })
      .def_property_readonly("attributes",
                             [](const Op& self) {
                               py::typing::Dict<py::str, py::object> values;
                               for (const auto& [name, value] : self.attributes()) {
                                 values[py::str(name)] = to_python(value);
                               }
                               return values;
                             })
      .def(
          "propagate",
          [](const Op& self, const std::vector<Operand>& in, std::string_view node) {
            return self.propagate(in, node);
          },
          "operands"_a, "node"_a = "")
      .def(
          "evaluate",
          [](const Op& self, const Tensors& in, std::string_view node) {
            return evaluate(self, in, node);
          },
          "inputs"_a, "node"_a = "", py::call_guard<Unlocked>());
}

}  // namespace opref::python
