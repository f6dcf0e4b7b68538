// Ops that slice, reshape or measure.

#include <algorithm>

#include "opref/reference/codec.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

Reading slice(const Op& /*op*/, Inputs in, Inputs out) {
  const Integers starts = to_indices(in[1]);
  const Integers steps = to_indices(in[3]);
  for (int64_t i = 0; i < std::ssize(starts); ++i) {
    const int64_t extent = extent_of(in[0], in.size() > 4 ? element<int64_t>(in[4], i) : i);
    if (steps[i] < 0 && extent > 0 && starts[i] < -extent && out[0].size() == 0) {
      return {"a backward slice that starts before the axis takes its first element", true};
    }
  }
  return {};
}

Reading strided_slice(const Op& op, Inputs /*in*/, Inputs /*out*/) {
  const auto shrinks = op.get<Integers>("shrink_axis_mask");
  const auto masked = op.get<Integers>("begin_mask");
  for (size_t i = 0; i < std::min(shrinks.size(), masked.size()); ++i) {
    if (shrinks[i] != 0 && masked[i] != 0) return {"with begin_mask, a single position is 0"};
  }
  return {};
}

Reading reshape(const Op& /*op*/, Inputs in, Inputs out) {
  const bool is_open = in[0].size() == 0 && std::ranges::count(to_indices(in[1]), -1) > 0 &&
                       std::ranges::count(to_indices(in[1]), 0) > 0;
  return {is_open && out[0].size() == 0 ? "what -1 stands for beside an empty axis" : "", true};
}

}  // namespace

RuleTable shapes_rules() {
  return {
      {"Reshape", {.reading = reshape}},
      {"ShapeOf", {.carry = [](const Application& /*op*/, Balls& /*out*/) { return true; }}},
      {"Slice", {.reading = slice}},
      {"StridedSlice", {.reading = strided_slice}},
  };
}

}  // namespace opref::judge
