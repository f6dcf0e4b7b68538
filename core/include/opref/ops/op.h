#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "opref/ops/definition.h"

namespace opref {

/// An op struct with its type erased: its schema, and how to call it.
struct OpClass {
  Signature signature;                    ///< The struct's.
  Accuracy accuracy;                      ///< Likewise.
  Slack slack;                            ///< Likewise, or the defaults.
  Ports ports;                            ///< The signature's ports, parsed.
  std::vector<AttributeInfo> attributes;  ///< In the order of the walk.

  std::shared_ptr<void> (*create)();              ///< Makes a struct with the default attributes.
  void (*walk)(void* op, AttributeSlots& visit);  ///< Calls the struct's `attributes`.
  Types (*infer)(const void* op, Operands in);    ///< Calls its `infer`.
  void (*evaluate)(const void* op, Inputs in, Outputs out);  ///< Calls its `evaluate`.
  Intervals (*bounds)(const void* op, Operands in);          ///< Null if the struct has none.
  int64_t (*terms)(const void* op, Inputs in);               ///< Likewise.

  std::shared_ptr<const void> (*spelled_out)(const void* op, Operands in);  ///< Likewise.

  Accuracy (*refined_accuracy)(const void* op);  ///< Likewise.

  /// Such as "Clamp-1".
  std::string_view name() const { return signature.name; }

  /// Whether an attribute is a graph.
  bool has_bodies() const;

  /// Throws `Error` if there is none of that name.
  const AttributeInfo& attribute(std::string_view attribute_name) const;
};

/// The class of op struct `T`. `OPREF_DEFINE_OP` provides it.
template <class T>
const OpClass& op_class();

/// Whether an op takes some operands.
struct Status {
  std::string error;  ///< Why it does not; otherwise empty.
  Types outputs;      ///< What it then gives.

  /// Whether it takes them.
  explicit operator bool() const { return error.empty(); }
};

/// Any op, with its attributes. It is immutable and holds no operands, so threads can share it.
///
/// Where a function takes `node`, its errors give that name after the op's.
class Op {
 public:
  /// Wraps an op struct.
  template <class T>
    requires requires { T::signature; }
  Op(T op) : type_(&op_class<T>()), object_(std::make_shared<const T>(std::move(op))) {}

  /// Throws `Error` for an unknown attribute, a missing required one or a bad value.
  Op(const OpClass& type, Attributes values, std::string_view node = {});

  /// Its class.
  const OpClass& type() const { return *type_; }
  /// Such as "Clamp-1".
  std::string_view name() const { return type_->name(); }

  /// How its results come about, given its attributes.
  Accuracy accuracy() const {
    const auto refined = type_->refined_accuracy;
    return refined != nullptr ? refined(object_.get()) : type_->accuracy;
  }

  /// The struct, or null if the op is of another class.
  template <class T>
  const T* as() const {
    return type_ == &op_class<T>() ? static_cast<const T*>(object_.get()) : nullptr;
  }

  /// The values of all attributes, in the order of `type().attributes`.
  Attributes attributes() const;

  /// The value of one attribute.
  AttributeValue attribute(std::string_view attribute_name) const;

  /// The same, as the alternative of `AttributeValue` that it is.
  template <class T>
  T get(std::string_view attribute_name) const {
    return std::get<T>(attribute(attribute_name));
  }

  /// Checks the signature and the constraints, and gives the outputs' types.
  Types infer(Operands in, std::string_view node = {}) const;

  /// The same as a status. It allocates no tensor, and throws nothing.
  Status validate(Operands in) const noexcept;

  /// Infers, with what can be known of the outputs' values.
  std::vector<Operand> propagate(Operands in, std::string_view node = {}) const;

  /// Infers on the tensors, then computes. An output may share memory with an input or attribute.
  Tensors evaluate(Inputs in, std::string_view node = {}) const;

  /// The same into the caller's tensors, which must overlap neither an input nor each other. Each
  /// has the inferred type and shape. Where the data decides the shape, any tensor with room for
  /// the elements will do, and it gets their shape.
  void evaluate_into(Inputs in, std::span<Tensor> out, std::string_view node = {}) const;

  /// Computes without the signature's checks, as if the outputs had the given types. Kernels take
  /// types as data, so this runs an op in f64, or moves other data as it would move its own.
  Tensors evaluate_as(Inputs in, const Types& types) const;

  /// The same op for these operands, with shorthands such as an empty list of strides written out.
  Op spelled_out(Operands in) const;

  /// The most terms that one output element of a sum or mean adds up.
  int64_t terms(Inputs in) const { return type_->terms(object_.get(), in); }

 private:
  Types infer_unnamed(Operands in) const;
  Types infer_on(Inputs in) const;

  const OpClass* type_;
  std::shared_ptr<const void> object_;
};

/// How messages name a node: `Clamp-1 "relu6"`, or `Clamp-1` if it has no name.
std::string describe(std::string_view op, std::string_view node);

}  // namespace opref
