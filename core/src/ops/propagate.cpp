// What inference can know of values: small constants are folded, and the elements of small integer
// tensors get bounds, so that shapes computed from ShapeOf keep their static dimensions.

#include <algorithm>

#include "opref/ops/infrastructure.h"
#include "opref/ops/op.h"
#include "opref/reference/codec.h"

namespace opref {
namespace {

constexpr int64_t max_folded_input = 64 * max_tracked_elements;

bool is_small(const TensorType& type) { return type.shape.size().max <= max_tracked_elements; }

bool has_bounds(const TensorType& type) {
  return (is_integer(type.element) || type.element == ElementType::boolean) &&
         type.shape.is_static() && is_small(type);
}

bool can_fold(const Op& op, Operands in, const Types& types) {
  if (in.empty()) return op.as<v1::Constant>() != nullptr;
  const auto is_known = [](const Operand& x) {
    return x.value && x.value.size() <= max_folded_input;
  };
  return std::ranges::all_of(in, is_known) && std::ranges::all_of(types, is_small) &&
         !op.type().has_bodies();
}

/// Bounds on values of `type`, which may have wrapped. A size without an upper bound is taken to
/// fit 32 bits, as in OpenVINO.
Interval fitted(Interval bounds, ElementType type) {
  const auto highest = std::min<uint64_t>(highest_integer(type), Interval::unbounded);
  const Interval range{lowest_integer(type), static_cast<int64_t>(highest)};
  const bool wide = traits(type).bits >= 32;
  const auto fits = [&](int64_t end, bool open) { return range.contains(end) || (wide && open); };
  if (fits(bounds.min, bounds.min == Interval::unbounded_below && is_signed(type)) &&
      fits(bounds.max, bounds.max == Interval::unbounded)) {
    return bounds;
  }
  return wide ? Interval::any() : range;
}

void set_bounds(Operand& output, Intervals bounds) {
  if (std::ssize(bounds) != output.shape().size().min) return;
  for (Interval& bound : bounds) bound = fitted(bound, output.type.element);
  if (!bounds.empty() && std::ranges::count(bounds, Interval::any()) == std::ssize(bounds)) return;
  // An end of the range may have saturated, so it is no proof of a value.
  const auto is_certain = [](Interval x) {
    return x.is_static() && x.min != Interval::unbounded && x.min != Interval::unbounded_below;
  };
  if (!std::ranges::all_of(bounds, is_certain)) {
    output.bounds = std::move(bounds);
    return;
  }
  Integers values(bounds.size());
  std::ranges::transform(bounds, values.begin(), &Interval::min);
  output.value = make_tensor(output.type.element, output.shape().to_shape(), values);
}

/// Runs a movement op on one end of its data's bounds. Gives nothing unless all else is known.
Tensors move_ends(const Op& op, Operands in, Types types, int64_t Interval::* end) {
  const Ports& ports = op.type().ports;
  Tensors tensors;
  for (size_t i = 0; i < in.size(); ++i) {
    if (port_at(ports.inputs, i).variable != ports.outputs[0].variable) {
      if (!in[i].value) return {};
      tensors.push_back(in[i].value);
      continue;
    }
    const std::optional<Intervals> bounds = in[i].intervals();
    if (!bounds || !in[i].shape().is_static()) return {};
    Integers ends(bounds->size());
    std::ranges::transform(*bounds, ends.begin(), end);
    tensors.push_back(make_tensor(ElementType::i64, in[i].shape().to_shape(), ends));
  }
  for (TensorType& type : types) type.element = ElementType::i64;
  return op.evaluate_as(tensors, types);
}

void move_bounds(const Op& op, Operands in, const Types& types, std::vector<Operand>& outputs) {
  const Tensors lows = move_ends(op, in, types, &Interval::min);
  const Tensors highs = move_ends(op, in, types, &Interval::max);
  for (size_t i = 0; i < lows.size(); ++i) {
    Intervals bounds;
    for (int64_t k = 0; k < lows[i].size(); ++k) {
      bounds.emplace_back(element<int64_t>(lows[i], k), element<int64_t>(highs[i], k));
    }
    set_bounds(outputs[i], std::move(bounds));
  }
}

}  // namespace

std::vector<Operand> Op::propagate(Operands in, std::string_view node) const {
  const Types types = infer(in, node);
  std::vector<Operand> outputs(types.begin(), types.end());
  try {
    if (can_fold(*this, in, types)) {
      Tensors values(in.size());
      std::ranges::transform(in, values.begin(), &Operand::value);
      std::ranges::move(evaluate_as(values, types), outputs.begin());
    } else if (!in.empty() && std::ranges::all_of(types, has_bounds)) {
      if (type_->bounds != nullptr) {
        set_bounds(outputs[0], type_->bounds(object_.get(), in));
      } else if (accuracy() == Accuracy::movement) {
        move_bounds(*this, in, types, outputs);
      }
    }
  } catch (const Error&) {
    // A bad index, say, is an error only if the node runs: it may lie in a branch never taken.
    return {types.begin(), types.end()};
  }
  return outputs;
}

}  // namespace opref
