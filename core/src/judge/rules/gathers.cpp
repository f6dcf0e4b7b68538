// Gather, GatherElements and GatherND.

#include <algorithm>
#include <numeric>

#include "opref/reference/codec.h"
#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

void open_gather_indices(const Op& /*op*/, Balls& in) {
  if (in[2].center.size() != 1) return;  // Inference reports it.
  open_indices(in[0], element<int64_t>(in[2].center, 0), /*may_be_negative=*/false, in[1]);
}

void open_element_indices(const Op& op, Balls& in) {
  open_indices(in[0], op.get<int64_t>("axis"), /*may_be_negative=*/true, in[1]);
}

void open_gather_tuples(const Op& op, Balls& in) {
  open_tuples(in[0], op.get<int64_t>("batch_dims"), op.name() != "GatherND-5", in[1]);
}

/// For each element of the result, the doubt in all of the tuple that picks it.
Tensor doubt_of_tuples(const Ball& indices, const Shape& shape) {
  Tensor doubt = filled(shape, 0);
  if (doubt.size() == 0 || indices.center.size() == 0) return doubt;
  const int64_t depth = indices.shape().back();
  const int64_t length = doubt.size() / (indices.center.size() / depth);
  for (int64_t tuple = 0; tuple * length < doubt.size(); ++tuple) {
    const auto radii = doubles(indices.radius).subspan(tuple * depth, depth);
    std::fill_n(doubt.data<double>() + tuple * length, length,
                std::reduce(radii.begin(), radii.end()));
  }
  return doubt;
}

/// Where an index is open, so is what it picks.
void carry_open_indices(const Application& gather, Ball& out) {
  const Ball& indices = gather.in()[1];
  Tensor doubt = indices.radius;
  if (family(gather.op()) == "GatherND") doubt = doubt_of_tuples(indices, out.shape());
  if (family(gather.op()) == "Gather") {
    // Gather-8 answers an index outside the axis with zeros, which shows where it lands.
    Tensors in{
        filled(gather.in()[0].shape(), 1),
        reference::converted(map([](double radius) { return radius != 0 ? unbounded : 0; }, doubt),
                             ElementType::i64),
        gather.in()[2].center};
    const double open =
        any_radius(indices, [](double radius) { return radius > 0; }) ? unbounded : anything;
    doubt = map([&](double one) { return one == 0 ? open : 0; },
                make_op("Gather-8", gather.op().attributes()).evaluate(in)[0]);
  }
  carry_steering(doubt, out);
}

bool carry_gather(const Application& gather, Balls& out) {
  move_radii(gather, out);
  if (gather.in()[1].radius) carry_open_indices(gather, out[0]);
  return gather.in().size() < 3 || !is_in_doubt(gather.in()[2]);
}

Reading gather_8(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  if (in[0].type() != ElementType::f8e8m0) return {};
  const int64_t extent = extent_of(in[0], element<int64_t>(in[2], 0));
  const auto is_outside = [&](int64_t index) { return index < -extent || index >= extent; };
  return {std::ranges::any_of(to_indices(in[1]), is_outside) ? "f8e8m0 has no zero" : ""};
}

}  // namespace

RuleTable gathers_rules() {
  return {
      {"Gather", {.open_inputs = open_gather_indices, .carry = carry_gather}},
      {"Gather-8", {.carry = carry_gather, .reading = gather_8}},
      {"GatherElements", {.open_inputs = open_element_indices, .carry = carry_gather}},
      {"GatherND", {.open_inputs = open_gather_tuples, .carry = carry_gather}},
  };
}

}  // namespace opref::judge
