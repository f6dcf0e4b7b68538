// What inference can know of values: small constants are folded, and the elements of small integer
// tensors get bounds, so that shapes computed from ShapeOf keep their static dimensions. Where such
// a computation passes through floats, the elements that are known exactly are followed.

#include <algorithm>
#include <cmath>

#include "opref/ops/catalog.h"
#include "opref/ops/infrastructure.h"
#include "opref/ops/op.h"
#include "opref/reference/codec.h"
#include "opref/reference/convert.h"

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

/// An end of the range may have saturated, so it is no proof of a value.
bool is_certain(Interval x) {
  return x.is_static() && x.min != Interval::unbounded && x.min != Interval::unbounded_below;
}

void set_bounds(Operand& output, Intervals bounds) {
  if (std::ssize(bounds) != output.shape().size().min) return;
  for (Interval& bound : bounds) bound = fitted(bound, output.type.element);
  if (!bounds.empty() && std::ranges::count(bounds, Interval::any()) == std::ssize(bounds)) return;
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

/// A small tensor of which some elements are known.
struct Partial {
  Tensor values;              ///< With ones, which any op can take, for the unknown elements.
  std::vector<double> known;  ///< 1 or 0 for each element.
};

bool can_be_partial(const TensorType& type) {
  return has_bounds(type) || (is_real(type.element) && type.shape.is_static() && is_small(type));
}

std::optional<Partial> partial(const Operand& x) {
  if (!can_be_partial(x.type)) return std::nullopt;
  if (x.value) return Partial{x.value, std::vector<double>(x.value.size(), 1)};
  const Shape shape = x.shape().to_shape();
  std::vector<double> known(element_count(shape));
  std::vector<double> reals(known.size(), 1);
  Integers integers(known.size(), 1);
  for (size_t i = 0; i < x.reals.size(); ++i) {
    known[i] = x.reals[i].has_value() ? 1 : 0;
    reals[i] = x.reals[i].value_or(1);
  }
  for (size_t i = 0; i < x.bounds.size(); ++i) {
    known[i] = is_certain(x.bounds[i]) ? 1 : 0;
    if (known[i] != 0) integers[i] = x.bounds[i].min;
  }
  const ElementType type = x.type.element;
  return Partial{
      is_real(type) ? make_tensor(type, shape, reals) : make_tensor(type, shape, integers), known};
}

void set_known(Operand& output, const Partial& result) {
  if (std::ranges::count(result.known, 1) == 0) return;
  if (has_bounds(output.type)) {
    Intervals bounds = Operand(result.values).intervals().value_or(Intervals());
    for (size_t i = 0; i < bounds.size(); ++i) {
      if (result.known[i] == 0) bounds[i] = Interval::any();
    }
    return set_bounds(output, std::move(bounds));
  }
  const std::vector<double> values = to_vector<double>(result.values);
  output.reals.resize(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    // A NaN has lost its bits on the way through double.
    if (result.known[i] != 0 && !std::isnan(values[i])) output.reals[i] = values[i];
  }
  if (std::ranges::count(output.reals, false, &std::optional<double>::has_value) > 0) return;
  output.value = make_tensor(output.type.element, result.values.shape(), values);
  output.reals.clear();
}

/// Runs a movement op on the known reals of its data, and on the marks of which those are.
void move_reals(const Op& op, Operands in, Types types, std::vector<Operand>& outputs) {
  const Ports& ports = op.type().ports;
  Tensors values;
  Tensors marks;
  for (size_t i = 0; i < in.size(); ++i) {
    const bool is_data = port_at(ports.inputs, i).variable == ports.outputs[0].variable;
    const std::optional<Partial> x = is_data ? partial(in[i]) : std::nullopt;
    if (is_data ? !x : !in[i].value) return;
    values.push_back(x ? reference::converted(x->values, ElementType::f64) : in[i].value);
    marks.push_back(x ? make_tensor(ElementType::f64, x->values.shape(), x->known) : in[i].value);
  }
  for (TensorType& type : types) type.element = ElementType::f64;
  values = op.evaluate_as(values, types);
  marks = op.evaluate_as(marks, types);
  for (size_t i = 0; i < outputs.size(); ++i) {
    set_known(outputs[i], {values[i], to_vector<double>(marks[i])});
  }
}

/// Whether each element of the one output depends only on the inputs' elements at its position.
bool is_elementwise(const Op& op, size_t inputs) {
  static constexpr auto categories = std::to_array<std::string_view>(
      {"activation", "arithmetic", "bitwise", "comparison", "logical", "type"});
  const OpClass& type = op.type();
  if (type.ports.outputs.size() != 1 || type.accuracy > Accuracy::function) return false;
  if (std::ranges::count(type.attributes, "auto_broadcast", &AttributeInfo::name) > 0) return true;
  const auto entry = std::ranges::find(catalog(), op.name(), &CatalogEntry::name);
  return inputs == 1 && entry != catalog().end() &&
         std::ranges::count(categories, entry->category) > 0;
}

/// Runs an element-wise op for the positions at which all its inputs are known.
void compute_known(const Op& op, Operands in, const Types& types, Operand& output) {
  std::vector<double> known(output.shape().size().min, 1);
  Tensors values;
  for (const Operand& operand : in) {
    const std::optional<Partial> x = partial(operand);
    // Only an input that is known in full may be broadcast.
    if (!x || (!operand.value && x->known.size() != known.size())) return;
    values.push_back(x->values);
    if (!operand.value) std::ranges::transform(known, x->known, known.begin(), std::multiplies{});
  }
  set_known(output, {op.evaluate_as(values, types)[0], known});
}

/// Follows the known elements where a float keeps the bounds from doing so.
void follow_known(const Op& op, Operands in, const Types& types, std::vector<Operand>& outputs) {
  const auto tells = [](const Operand& x) {
    return x.value || !x.bounds.empty() || !x.reals.empty();
  };
  const auto is_real_type = [](const TensorType& type) { return is_real(type.element); };
  if (types.empty() || std::ranges::none_of(in, tells) || tells(outputs[0]) ||
      !std::ranges::all_of(types, can_be_partial)) {
    return;
  }
  if (op.accuracy() != Accuracy::movement) {
    if (is_elementwise(op, in.size())) compute_known(op, in, types, outputs[0]);
  } else if (std::ranges::all_of(types, is_real_type) && !op.type().has_bodies()) {
    move_reals(op, in, types, outputs);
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
    follow_known(*this, in, types, outputs);
  } catch (const Error&) {
    // A bad index, say, is an error only if the node runs: it may lie in a branch never taken.
    return {types.begin(), types.end()};
  }
  return outputs;
}

}  // namespace opref
