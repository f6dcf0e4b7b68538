// Activations that multiply their argument by a gate.

#include "src/judge/edges.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

void open_hswish(const Application& op, Balls& out) {
  open_infinite_arguments(op, out);
  // The formula multiplies by up to 6 before it divides.
  const double limit = traits(op.compute_type()).largest / 6;
  free_where(out[0], map([&](double x) { return x > limit; }, out[0].center));
}

}  // namespace

RuleTable gates_rules() {
  return {
      {"Gelu", {.open_conventions = open_infinite_arguments}},
      {"HSwish", {.open_conventions = open_hswish}},
      {"Swish", {.open_conventions = open_infinite_arguments}},
  };
}

}  // namespace opref::judge
