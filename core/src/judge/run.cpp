#include "src/judge/run.h"

#include <algorithm>

#include "opref/graph/dataflow.h"
#include "opref/ops/conversions.h"
#include "opref/reference/codec.h"
#include "opref/runtime/evaluate.h"
#include "opref/types/text.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

constexpr int64_t most_listed_elements = 8;
/// Bounds stay useful through one sum and its neighbours.
constexpr int64_t most_bounded_nodes = 8;

/// Whether the op can round: it computes floats, rather than moves or widens them.
bool is_arithmetic(const Op& op, ElementType source, ElementType result) {
  if (op.accuracy() == Accuracy::movement) return false;
  if (!is_real(result) && result != ElementType::dynamic) return false;
  return op.as<v1::Convert>() == nullptr || source == ElementType::dynamic ||
         !holds_all_of(result, source);
}

bool decides(const Op& op, ElementType source, ElementType result) {
  const Jumps jumps = rules_for(op).jumps;
  if (!is_real(source) || family(op) == "ShapeOf" || jumps == Jumps::by_choice) return false;
  return !is_real(result) || jumps != Jumps::never;
}

void count_op(const Op& op, ElementType source, ElementType result, Run& run) {
  if (op.type().has_bodies() || !is_arithmetic(op, source, result)) return;
  const Accuracy accuracy = op.accuracy();
  ++run.arithmetic_nodes;
  run.sums += accuracy == Accuracy::sum || accuracy == Accuracy::mean ? 1 : 0;
  run.composites += accuracy == Accuracy::composite ? 1 : 0;
  run.narrows = run.narrows || (op.as<v1::Convert>() != nullptr && is_real(source));
}

void count_outputs(const Model& model, const Node& node, std::span<const size_t> uses, Run& run) {
  const auto lowered = rules_for(node.op).lowered;
  for (size_t i = 0; i < node.outputs.size(); ++i) {
    const ElementType result = model.type_of(node.outputs[i]).element;
    const ElementType source = model.type_of(node.inputs[lowered != nullptr ? i : 0]).element;
    const Op op = lowered != nullptr ? lowered(result) : node.op;
    run.decides = run.decides || (uses[node.outputs[i]] > 0 && decides(op, source, result));
    if (i == 0 || lowered != nullptr) count_op(op, source, result, run);
  }
}

void count_nodes(const Model& model, Run& run) {
  const std::vector<size_t> uses = count_uses(model, model.outputs());
  for (const Node& node : model.nodes()) {
    if (node.op.type().has_bodies()) {
      for (const auto& [name, value] : node.op.attributes()) {
        if (const auto* body = std::get_if<Body>(&value)) count_nodes(model_of(*body), run);
      }
    }
    if (!node.inputs.empty()) count_outputs(model, node, uses, run);
  }
}

std::string format_element(const Tensor& tensor, int64_t index) {
  const ElementType type = tensor.type();
  if (type == ElementType::string) return quote(tensor.data<std::string>()[index]);
  if (type == ElementType::boolean) return fmt::format("{}", element<int64_t>(tensor, index) != 0);
  if (is_signed(type)) return std::to_string(element<int64_t>(tensor, index));
  if (is_integer(type)) return std::to_string(element<uint64_t>(tensor, index));
  const auto value = element<double>(tensor, index);
  return type == ElementType::f64 ? fmt::format("{}", value)
                                  : fmt::format("{}", static_cast<float>(value));
}

/// An operand in a few words: all of it, or its range.
std::string summary(const Tensor& operand) {
  if (operand.size() > most_listed_elements) {
    if (operand.type() == ElementType::string) return to_string(type_of(operand));
    const Tensor wide = widened(operand);
    if (std::ranges::any_of(doubles(wide), [](double x) { return std::isnan(x); })) {
      return fmt::format("{} with NaN", type_of(operand));
    }
    const auto [least, most] = std::ranges::minmax_element(doubles(wide));
    const auto at = [&](auto place) {
      return format_element(operand, place - doubles(wide).begin());
    };
    return fmt::format("{} from {} to {}", type_of(operand), at(least), at(most));
  }
  std::vector<std::string> items(operand.size());
  for (int64_t i = 0; i < operand.size(); ++i) items[i] = format_element(operand, i);
  return operand.rank() == 0 ? items[0] : fmt::format("[{}]", join(items));
}

/// The operand's element that NumPy's broadcasting puts at `position` of `shape`, if it applies.
std::optional<int64_t> aligned_index(const Tensor& operand, const Shape& shape,
                                     const Shape& position) {
  if (operand.rank() > shape.size()) return std::nullopt;
  int64_t index = 0;
  for (size_t axis = 0, target = shape.size() - operand.rank(); axis < operand.rank();
       ++axis, ++target) {
    const int64_t extent = operand.shape()[axis];
    if (extent != 1 && extent != shape[target]) return std::nullopt;
    index = index * extent + position[target] % extent;
  }
  return index;
}

std::string describe_inputs(const Run& run, const Node& node, const Shape& shape,
                            const Shape& position) {
  Tensors operands;
  try {
    operands = evaluate(run.model, run.inputs, node.inputs);
  } catch (const Error&) {
    return "";  // An unspecified edge lies before the node.
  }
  const Accuracy accuracy = node.op.accuracy();
  const auto by_numpy = [](const auto& item) {
    const auto* text = std::get_if<std::string>(&item.second);
    return text == nullptr || *text != "pdpd";
  };
  const bool is_elementwise = accuracy != Accuracy::sum && accuracy != Accuracy::mean &&
                              accuracy != Accuracy::movement &&
                              std::ranges::all_of(node.op.attributes(), by_numpy);
  std::vector<std::string> items;
  for (size_t i = 0; i < operands.size(); ++i) {
    const bool follows =
        is_elementwise && is_data(node.op, i) && (family(node.op) != "PReLU" || i == 0);
    const auto index = follows ? aligned_index(operands[i], shape, position) : std::nullopt;
    items.push_back(
        fmt::format("{} = {}", port_at(node.op.type().ports.inputs, i).name,
                    index ? format_element(operands[i], *index) : summary(operands[i])));
  }
  return join(items, "; ");
}

}  // namespace

Run::Run(const Model& model, Inputs inputs, Inputs outputs, const Profile& profile, Data data)
    : model(model), inputs(inputs), outputs(outputs), profile(profile), data(data) {
  check_inputs(model, inputs);
  for (const Tensor& input : inputs) exact_inputs.push_back(exactly(input));
  count_nodes(model, *this);
  try {
    reference = evaluate(model, inputs);
  } catch (const Error&) {
    reference.clear();  // Propagation either masks the cause, or reports it too.
  }
}

bool Run::is_large() const { return sums > 1 || arithmetic_nodes > most_bounded_nodes; }

std::optional<size_t> Run::output_for(ValueId value) const {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (model.producer(model.outputs()[i]).inputs[0] == value) return i;
  }
  return std::nullopt;
}

Tensors Run::outputs_of(const Node& node) const {
  Tensors given(node.outputs.size());
  for (size_t i = 0; i < given.size(); ++i) {
    if (const std::optional<size_t> output = output_for(node.outputs[i])) {
      given[i] = outputs[*output];
    }
  }
  return given;
}

const Node& Run::source(size_t output) const {
  return model.producer(model.producer(model.outputs()[output]).inputs[0]);
}

Finding Run::finding(size_t output, int64_t index, const Ball& expected, double bound,
                     std::string rule) const {
  const Tensor& actual = outputs[output];
  const Shape position = coordinates(index, actual.shape());
  Finding result{
      .output = model.name_of(model.outputs()[output]),
      .position = format_list(position),
      .node = describe(source(output)),
      .inputs = describe_inputs(*this, source(output), actual.shape(), position),
      .expected = format_element(reference::converted(expected.center, expected.type), index),
      .actual = format_element(actual, index),
      .bound = bound,
      .rule = std::move(rule)};
  if (is_float(actual.type())) {
    const auto exact = element<double>(expected.center, index);
    const double ulps =
        std::abs(element<double>(actual, index) - exact) / ulp(actual.type(), exact);
    // Beyond the size of the value itself, the count says nothing.
    result.ulps = ulps <= 2 / unit_roundoff(actual.type()) ? ulps : 0;
  }
  return result;
}

std::string describe_mismatch(const Run& run, size_t output, const TensorType& expected) {
  return fmt::format("output {} is {}, but must be {}",
                     quote(run.model.name_of(run.model.outputs()[output])),
                     type_of(run.outputs[output]), expected);
}

}  // namespace opref::judge
