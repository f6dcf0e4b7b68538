#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "opref/ops/op.h"
#include "opref/reference/function_ref.h"

namespace opref {

/// A position in `Model::values()`.
using ValueId = size_t;

/// A tensor that flows through a model.
struct Value {
  Operand operand;                 ///< What inference knows of it.
  size_t producer;                 ///< A position in `Model::nodes()`.
  std::vector<std::string> names;  ///< Its tensor names; perhaps none.
  std::string rt_info;             ///< IR's annotations as XML: kept for saving, never read.
};

/// An op applied to values.
struct Node {
  Op op;                         ///< What it computes.
  std::string name;              ///< Its layer's name in IR.
  std::vector<ValueId> inputs;   ///< What it reads, in the order of the op's ports.
  std::vector<ValueId> outputs;  ///< What it produces, likewise.
  std::string rt_info;           ///< IR's annotations as XML.
};

/// What becomes of a node that violates its op's constraints.
enum class Violations : uint8_t {
  refuse,  ///< It is an error.
  keep,    ///< Nothing is known of its outputs. This is for models that a plugin must reject.
};

/// A graph whose nodes stand in an order in which they can run. Its inputs are its Parameters and
/// its outputs its Results, each in the order of adding. Threads can share a finished model.
class Model : public Subgraph {
 public:
  std::string name = "model";  ///< The name that its IR carries.
  std::string rt_info;         ///< IR's annotations as XML.

  /// Appends a node, infers its outputs and returns them. An unnamed node is named after its op.
  /// Throws `Error`, and then changes nothing.
  std::vector<ValueId> add(Op op, std::vector<ValueId> inputs = {}, std::string node_name = {},
                           Violations violations = Violations::refuse);

  /// Appends a node like one of another model, with its names and annotations.
  std::vector<ValueId> add_like(const Model& source, const Node& node, std::vector<ValueId> inputs);

  /// Replaces a value's tensor names.
  void set_names(ValueId value, std::vector<std::string> names);
  /// Replaces a value's annotations.
  void set_rt_info(ValueId value, std::string xml) { values_.at(value).rt_info = std::move(xml); }
  /// Replaces the annotations of the node at that position.
  void set_node_rt_info(size_t node, std::string xml) { nodes_.at(node).rt_info = std::move(xml); }

  /// Sets and runs a check that throws `Error` if the memory of the constants has changed.
  /// @{
  void watch_weights(std::function<void()> check) { weights_check_ = std::move(check); }
  void check_weights() const;
  /// @}

  /// A model without nodes that can take over this one's.
  Model emptied() const;

  /// All nodes, each after those that it reads.
  const std::vector<Node>& nodes() const { return nodes_; }
  /// All values, by `ValueId`.
  const std::vector<Value>& values() const { return values_; }
  /// The values of its Parameters.
  const std::vector<ValueId>& inputs() const { return inputs_; }
  /// The values of its Results.
  const std::vector<ValueId>& outputs() const { return outputs_; }

  /// The node that computes a value.
  const Node& producer(ValueId value) const { return nodes_[values_.at(value).producer]; }
  /// A value's inferred type and shape.
  const TensorType& type_of(ValueId value) const { return values_.at(value).operand.type; }

  /// All that a value answers to, best first: its tensor names, then its layer's name, followed by
  /// ".1" and so on if the layer has several outputs. An output also answers as the value it
  /// returns.
  std::vector<std::string> names_of(ValueId value) const;
  /// The best of those names.
  std::string name_of(ValueId value) const { return names_of(value).front(); }

  /// The position among `inputs()` or `outputs()`, or the value, that answers to a name. Tensor
  /// names come before layer names. Throws `Error` unless there is exactly one.
  /// @{
  size_t find_input(std::string_view wanted) const;
  size_t find_output(std::string_view wanted) const;
  ValueId find_value(std::string_view wanted) const;
  /// @}

  std::vector<Operand> infer(Operands parameters) const override;

 private:
  size_t find_among(std::span<const ValueId> candidates, std::string_view wanted,
                    std::string_view role) const;

  std::vector<Node> nodes_;
  std::vector<Value> values_;
  std::vector<ValueId> inputs_;
  std::vector<ValueId> outputs_;
  std::function<void()> weights_check_;
};

/// How messages name the node.
inline std::string describe(const Node& node) { return describe(node.op.name(), node.name); }

/// The model that a body holds.
const Model& model_of(const Body& body);

/// The same graph with another op, of as many outputs, at each node; inferred anew.
Model with_ops(const Model& model, FunctionRef<Op(const Node&)> op_for);

/// The same graph with other shapes for its inputs, inferred anew.
Model with_input_shapes(const Model& model, std::span<const PartialShape> shapes);

}  // namespace opref
