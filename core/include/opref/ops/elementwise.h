#pragma once

#include <cstdint>

#include "opref/ops/definition.h"
#include "opref/reference/function_ref.h"

/// @file
/// The bases of element-wise ops.

namespace opref {

/// An op whose one output has the shape of its first input.
struct SameShape {
  static Types infer(Operands in) { return {in[0].shape()}; }
};

/// How the shapes of element-wise operands may differ. @see broadcasting.md
enum class AutoBroadcast : uint8_t { none, numpy, pdpd };
constexpr auto names(AutoBroadcast /*mode*/) {
  return name_table("none|explicit", "numpy", "pdpd");
}

/// An op whose operands broadcast. Its constraint C1 is that they do.
struct Broadcasting {
  AutoBroadcast auto_broadcast = AutoBroadcast::numpy;
  int64_t auto_broadcast_axis = -1;

  void attributes(auto& visit) {
    visit("auto_broadcast", auto_broadcast);
    visit("auto_broadcast_axis", auto_broadcast_axis,
          {.ir_name = "auto_broadcast.auto_broadcast_axis", .ir_default = "0"});
  }
  Types infer(Operands in) const { return {result_shape(in[0].shape(), in[1].shape())}; }

  /// The shape that `a` and `b` broadcast to.
  PartialShape result_shape(const PartialShape& a, const PartialShape& b) const;

  /// `b` under the shape that NumPy's rule, which kernels follow, would broadcast the same way.
  Tensor aligned(const Tensor& b, const Tensor& out) const;

  /// Applies `rule` to the bounds of each pair of elements.
  Intervals pairwise(Operands in, FunctionRef<Interval(Interval, Interval)> rule) const;

  /// The bounds of an operand's elements, broadcast to `shape`. Empty if it has none.
  Intervals spread_bounds(const Operand& operand, const Shape& shape) const;
};

/// Such an op whose kernel needs no attribute.
template <void kernel(const Tensor& a, const Tensor& b, Tensor& out)>
struct Binary : Broadcasting {
  void evaluate(Inputs in, Outputs out) const { kernel(in[0], aligned(in[1], out[0]), out[0]); }
};

}  // namespace opref
