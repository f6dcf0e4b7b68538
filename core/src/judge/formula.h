#pragma once

#include "opref/reference/codec.h"
#include "src/judge/stepper.h"

namespace opref::judge {

/// Lets a composite's error model read like its formula: each call applies one op to balls.
class Formula {
 public:
  /// `type` is the one that the steps compute in.
  Formula(Stepper& steps, const Op& op, ElementType type) : steps_(&steps), op_(&op), type_(type) {}

  /// The composite.
  const Op& op() const { return *op_; }

  Ball operator()(std::string_view op, Balls in, Attributes attributes = {}) const {
    return steps_->apply(make_op(op, std::move(attributes)), std::move(in))[0];
  }
  Ball reduce(std::string_view op, const Ball& x, const Ball& axes) const {
    return (*this)(op, {x, axes}, {{"keep_dims", true}});
  }
  Ball number(double value) const { return {type_, filled({}, value)}; }

 private:
  Stepper* steps_;
  const Op* op_;
  ElementType type_;
};

/// An operand such as axes.
inline Ball integers(const Integers& values) {
  return exactly(make_tensor(ElementType::i64, {std::ssize(values)}, values));
}

}  // namespace opref::judge
