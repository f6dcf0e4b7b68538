#include "module.h"
#include "opref/ir/bytes.h"
#include "opref/ops/signature.h"
#include "opref/reference/convert.h"
#include "opref/types/operand.h"

namespace opref::python {
namespace {

const Dimensions& dimensions_of(const PartialShape& shape) {
  if (!shape.has_rank()) throw Error("the shape has unknown rank");
  return shape.dimensions();
}

void bind_shapes(py::module_& module) {
  py::class_<Dimension>(module, "Dimension", "The extents that an axis can have.")
      .def_readonly("min", &Dimension::min, "The least extent.")
      .def_property_readonly(
          "max",
          [](Dimension self) {
            return self.max == Dimension::unbounded ? std::nullopt : std::optional(self.max);
          },
          "None if there is no upper bound.")
      .def_property_readonly("is_static", &Dimension::is_static, "Whether it has just one extent.")
      .def("__repr__", [](Dimension self) { return to_string(self); });

  py::class_<PartialShape>(module, "Shape", "A set of shapes, such as [1..8,3,?] or [...].")
      .def(py::init(&PartialShape::parse), "text"_a)
      .def_property_readonly(
          "rank",
          [](const PartialShape& self) {
            return self.has_rank() ? std::optional(self.rank()) : std::nullopt;
          },
          "None if it is unknown.")
      .def_property_readonly("dimensions", dimensions_of, py::return_value_policy::copy,
                             "One for each axis. The rank must be known.")
      .def_property_readonly("is_static", &PartialShape::is_static,
                             "Whether it holds just one shape.")
      .def("to_list", &PartialShape::to_shape, "The extents of a static shape.")
      .def("contains", &PartialShape::contains, "other"_a,
           "Whether every shape of `other` is one of these.")
      .def("__eq__",
           [](const PartialShape& self, const py::object& other) {
             return py::isinstance<PartialShape>(other) && self == other.cast<PartialShape>();
           })
      .def("__hash__",
           [](const PartialShape& self) { return std::hash<std::string>{}(to_string(self)); })
      .def("__repr__", [](const PartialShape& self) { return to_string(self); });

  py::class_<Operand>(module, "Operand", "What inference knows of a tensor.")
      .def(py::init(
               [](ElementType type, const PartialShape& shape) { return Operand({type, shape}); }),
           "element_type"_a, "shape"_a)
      .def(py::init<Tensor>(), "value"_a)
      .def_property_readonly("element_type", [](const Operand& self) { return self.type.element; })
      .def_property_readonly("shape", [](const Operand& self) { return self.shape(); })
      .def_property_readonly(
          "value",
          [](const Operand& self) { return self.value ? std::optional(self.value) : std::nullopt; })
      .def_property_readonly("bounds", [](const Operand& self) {
        std::vector<std::pair<int64_t, int64_t>> bounds;
        for (const Interval bound : self.bounds) bounds.emplace_back(bound.min, bound.max);
        return bounds;
      });
}

}  // namespace

void bind_types(py::module_& module) {
  bind_shapes(module);
  module.def("dtype", dtype_of, "element_type"_a, "The NumPy dtype of an element type.");
  module.def("element_type_of", element_type_of, "dtype"_a);
  module.def(
      "type_set",
      [](std::string_view text) {
        const TypeSet set = parse_type_set(text);
        std::vector<ElementType> types;
        for (size_t i = 0; i < set.size(); ++i) {
          if (set[i]) types.push_back(static_cast<ElementType>(i));
        }
        return types;
      },
      "text"_a, "The element types of a set such as 'numeric|boolean'.");
  module.def(
      "integer_range",
      [](ElementType type) { return std::pair(lowest_integer(type), highest_integer(type)); },
      "element_type"_a);
  module.def("convert", reference::converted, "array"_a, "element_type"_a);
  module.def(
      "to_bytes", [](const Tensor& tensor) { return py::bytes(to_bytes(tensor)); }, "array"_a);
  module.def(
      "from_bytes",
      [](ElementType type, Shape shape, const py::bytes& bytes) {
        return from_bytes(type, std::move(shape),
                          std::as_bytes(std::span(std::string_view(bytes))));
      },
      "element_type"_a, "shape"_a, "data"_a);
}

}  // namespace opref::python
