#include "opref/judge/judge.h"

#include "module.h"
#include "opref/graph/isolate.h"

namespace opref::python {
namespace {

void bind_verdict(py::module_& module) {
  py::class_<Finding>(module, "Finding", "The element that a verdict rests on most.")
      .def_readonly("output", &Finding::output)
      .def_readonly("position", &Finding::position)
      .def_readonly("node", &Finding::node)
      .def_readonly("inputs", &Finding::inputs)
      .def_readonly("expected", &Finding::expected)
      .def_readonly("actual", &Finding::actual)
      .def_readonly("ulps", &Finding::ulps)
      .def_readonly("bound", &Finding::bound)
      .def_readonly("rule", &Finding::rule);

  const auto text = [](const Verdict& self) { return to_string(self); };
  py::class_<Verdict>(module, "Verdict", "What the judge says of one run. `str` gives the reasons.")
      .def_property_readonly(
          "outcome", [](const Verdict& self) { return to_string(self.outcome); },
          "'pass', 'differs', 'inconclusive' or 'fail'.")
      .def_property_readonly("passed", &Verdict::passed, "True for 'pass' and 'differs'.")
      .def_readonly("reason", &Verdict::reason, "One sentence.")
      .def_readonly("compared", &Verdict::compared, "The elements that were judged.")
      .def_readonly("unspecified", &Verdict::unspecified, "The elements that may be anything.")
      .def_readonly("differing", &Verdict::differing, "The elements that depart from a convention.")
      .def_readonly("failing", &Verdict::failing, "The elements that miss their bounds.")
      .def_readonly("budget", &Verdict::budget,
                    "The largest share of its bound that an element used.")
      .def_readonly("aggregate", &Verdict::aggregate,
                    "A lone sum's aggregate error; the limit is 1.")
      .def_readonly("screen", &Verdict::screen, "The screen's score; the limit is 3.")
      .def_readonly(
          "histogram", &Verdict::histogram,
          "The float elements that are correctly rounded, then off by up to 1, 2, 4, ... ULPs.")
      .def_readonly("worst", &Verdict::worst, "The element that the verdict rests on most, if any.")
      .def("__bool__", &Verdict::passed)
      .def("__str__", text)
      .def("__repr__", text);
}

void bind_profile(py::module_& module) {
  using Types = std::map<ElementType, ElementType>;
  const auto make = [](ElementType storage, bool flushes, ElementType compute,
                       ElementType accumulator, Types computed_as, bool saturates) {
    Profile profile{"", storage, flushes, compute, accumulator, std::move(computed_as), saturates};
    check_profile(profile);
    return profile;
  };
  py::class_<Profile>(module, "Profile", "What the judge needs of an `opref.Profile`.")
      .def(py::init(make), "storage"_a, "flush_to_zero"_a, "compute"_a, "accumulator"_a,
           "computed_as"_a, "saturates"_a)
      .def_readonly("name", &Profile::name)
      .def_readonly("storage", &Profile::storage)
      .def_readonly("flush_to_zero", &Profile::may_flush_subnormals)
      .def("fitted_array", py::overload_cast<const Profile&, const Tensor&>(fitted_to), "array"_a)
      .def("fitted_graph", py::overload_cast<const Profile&, const Model&>(fitted_to), "graph"_a);
  module.def("profiles", [] { return std::vector(profiles().begin(), profiles().end()); });
}

}  // namespace

void bind_judge(py::module_& module) {
  bind_verdict(module);
  bind_profile(module);
  module.def(
      "check",
      [](const Model& model, const Tensors& inputs, const Tensors& outputs, const Profile& profile,
         bool is_random) {
        return check(model, inputs, outputs, profile, is_random ? Data::random : Data::given);
      },
      "graph"_a, "inputs"_a, "outputs"_a, "profile"_a, "is_random"_a, py::call_guard<Unlocked>());

  py::class_<Isolator>(module, "Isolator", "Cuts single nodes out of a graph.")
      .def(py::init<const Model&>(), "graph"_a, py::keep_alive<1, 2>())
      .def("is_constant", &Isolator::is_constant, "value"_a)
      .def("variable_inputs", &Isolator::variable_inputs, "node"_a)
      .def(
          "isolate",
          [](const Isolator& self, size_t node, const std::vector<Operand>& operands) {
            return self.isolate(node, operands);
          },
          "node"_a, "operands"_a);
}

}  // namespace opref::python
