#include <pybind11/stl/filesystem.h>

#include <fstream>

#include "module.h"
#include "opref/codegen/generate.h"

namespace opref::python {

void bind_codegen(py::module_& module) {
  py::class_<GeneratedCode>(module, "GeneratedCode", "A model as C++.")
      .def_readonly("header", &GeneratedCode::header)
      .def_readonly("source", &GeneratedCode::source)
      .def_readonly("example", &GeneratedCode::example)
      .def_readonly("ops", &GeneratedCode::ops);

  module.def("code_name", code_name, "name"_a);
  module.def(
      "generate_code",
      [](const Model& model, const std::string& name, const std::filesystem::path& parameters) {
        std::ofstream file(parameters, std::ios::binary);
        GeneratedCode code = generate_code(model, name, file);
        file.close();
        if (file.fail()) {
          throw Error("cannot write {}: {}", parameters.filename().string(),
                      std::generic_category().message(errno));
        }
        return code;
      },
      "graph"_a, "name"_a, "parameters"_a, "Writes the parameter file, and gives the code.",
      py::call_guard<Unlocked>());
}

}  // namespace opref::python
