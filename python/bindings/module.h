#pragma once

#include "arrays.h"
#include "opref/reference/parallel.h"

namespace opref::python {

using namespace pybind11::literals;

void bind_types(py::module_& module);
void bind_ops(py::module_& module);
void bind_graph(py::module_& module);
void bind_judge(py::module_& module);
void bind_codegen(py::module_& module);

/// A call guard for long work: other Python threads run meanwhile, and Ctrl-C stops it.
class Unlocked {
 public:
  Unlocked();

 private:
  py::gil_scoped_release released_;
  InterruptScope interrupts_;
};

}  // namespace opref::python
