#pragma once

#include "opref/ops/op.h"

/// Provides the class of an op struct. The catalog refers to it, so a page without one fails to
/// link.
#define OPREF_DEFINE_OP(Struct) template const opref::OpClass& opref::op_class<opref::Struct>()

namespace opref {

/// Fills in the ports and attributes from the signature and the walk.
OpClass with_schema(OpClass type);

template <class T>
const OpClass& op_class() {
  static const OpClass erased = [] {
    OpClass type{.signature = T::signature, .accuracy = T::accuracy};
    type.create = []() -> std::shared_ptr<void> { return std::make_shared<T>(); };
    type.walk = []([[maybe_unused]] void* op, [[maybe_unused]] AttributeSlots& visit) {
      if constexpr (requires(T t) { t.attributes(visit); }) static_cast<T*>(op)->attributes(visit);
    };
    type.infer = [](const void* op, Operands in) { return static_cast<const T*>(op)->infer(in); };
    type.evaluate = [](const void* op, Inputs in, Outputs out) {
      static_cast<const T*>(op)->evaluate(in, out);
    };
    if constexpr (requires { &T::refined_accuracy; }) {
      type.refined_accuracy = [](const void* op) {
        return static_cast<const T*>(op)->refined_accuracy();
      };
    }
    if constexpr (requires { T::slack; }) type.slack = T::slack;
    if constexpr (requires { &T::bounds; }) {
      type.bounds = [](const void* op, Operands in) {
        return static_cast<const T*>(op)->bounds(in);
      };
    }
    if constexpr (T::accuracy == Accuracy::sum || T::accuracy == Accuracy::mean) {
      type.terms = [](const void* op, Inputs in) { return static_cast<const T*>(op)->terms(in); };
    }
    if constexpr (requires { &T::spell_out; }) {
      type.spelled_out = [](const void* op, Operands in) -> std::shared_ptr<const void> {
        const auto copy = std::make_shared<T>(*static_cast<const T*>(op));
        copy->spell_out(in);
        return copy;
      };
    }
    return with_schema(std::move(type));
  }();
  return erased;
}

}  // namespace opref
