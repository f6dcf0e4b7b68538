#include "module.h"

#include <chrono>

#include "opref/reference/isa.h"

namespace opref::python {
namespace {

using Clock = std::chrono::steady_clock;

/// Taking the lock may mean waiting for another thread, so signals are checked only so often.
constexpr std::chrono::milliseconds signal_period{100};
thread_local Clock::time_point last_signal_check;

void check_signals() {
  if (Clock::now() - last_signal_check < signal_period) return;
  const py::gil_scoped_acquire gil;
  last_signal_check = Clock::now();
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void bind_error(py::module_& module) {
  static const py::handle type = py::exception<Error>(module, "Error").release();
  type.doc() = "A failure that the input caused. The message names the file, node and cause.";
  py::register_local_exception_translator([](std::exception_ptr failure) {
    try {
      std::rethrow_exception(std::move(failure));
    } catch (const Error& error) {
      // The message may quote a file that is not UTF-8.
      py::set_error(type, py::bytes(error.what()).attr("decode")("utf-8", "backslashreplace"));
    }
  });
}

}  // namespace

Unlocked::Unlocked() : interrupts_(check_signals) { last_signal_check = Clock::now(); }

PYBIND11_MODULE(_core, module) {
  module.doc() = "The C++ library. Use it through the opref package.";
  bind_error(module);
  bind_types(module);
  bind_ops(module);
  bind_graph(module);
  bind_judge(module);
  bind_codegen(module);
  module.def("num_threads", num_threads, "The threads that one kernel may use.");
  module.def("set_num_threads", set_num_threads, "count"_a,
             "Sets the threads that one kernel may use. No result depends on it.");
  module.def("active_isa", active_isa, "The instruction-set level in use.");
  module.def("supported_isas", supported_isas, "The levels that `OPREF_ISA` may name on this CPU.");
}

}  // namespace opref::python
