#include "opref/ops/elementwise.h"

#include <algorithm>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"

namespace opref {
namespace {

/// The axis of the first operand at which the second one starts under `pdpd`.
int64_t start_axis(int64_t axis, size_t rank_a, size_t rank_b) {
  return axis == -1 ? static_cast<int64_t>(rank_a) - static_cast<int64_t>(rank_b) : axis;
}

std::optional<PartialShape> broadcast_pdpd(PartialShape a, const PartialShape& b, int64_t axis) {
  if (!a.has_rank() || !b.has_rank()) return a;
  const int64_t start = start_axis(axis, a.rank(), b.rank());
  if (start < 0 || start + b.rank() > a.rank()) return std::nullopt;
  for (size_t i = 0; i < b.rank(); ++i) {
    if (b[i].contains(1)) continue;
    const std::optional<Dimension> both = intersect(a[start + i], b[i]);
    if (!both) return std::nullopt;
    a[start + i] = *both;
  }
  return a;
}

}  // namespace

PartialShape Broadcasting::result_shape(const PartialShape& a, const PartialShape& b) const {
  if (auto_broadcast == AutoBroadcast::none) {
    return require(intersect(a, b), "C1", "shapes {} and {} differ, and auto_broadcast is none", a,
                   b);
  }
  if (auto_broadcast == AutoBroadcast::pdpd) {
    return require(broadcast_pdpd(a, b, auto_broadcast_axis), "C1",
                   "shape {} does not broadcast into {} at axis {}", b, a, auto_broadcast_axis);
  }
  return require(broadcast(a, b), "C1", "shapes {} and {} do not broadcast", a, b);
}

Tensor Broadcasting::aligned(const Tensor& b, const Tensor& out) const {
  if (auto_broadcast != AutoBroadcast::pdpd || b.rank() == out.rank()) return b;
  Shape shape = b.shape();
  shape.resize(out.rank() - start_axis(auto_broadcast_axis, out.rank(), b.rank()), 1);
  return b.reshaped(shape);
}

Intervals Broadcasting::pairwise(Operands in,
                                 FunctionRef<Interval(Interval, Interval)> rule) const {
  const Shape shape = result_shape(in[0].shape(), in[1].shape()).to_shape();
  Intervals bounds = spread_bounds(in[0], shape);
  const Intervals others = spread_bounds(in[1], shape);
  if (bounds.size() != others.size()) return {};
  std::ranges::transform(bounds, others, bounds.begin(), rule);
  return bounds;
}

Intervals Broadcasting::spread_bounds(const Operand& operand, const Shape& shape) const {
  if (is_real(operand.type.element) || !operand.shape().is_static()) return {};
  const std::optional<Intervals> own = operand.intervals();
  if (!own) return {};

  // Broadcasting the elements' numbers shows where each one goes.
  Integers numbers(own->size());
  std::iota(numbers.begin(), numbers.end(), 0);
  Tensor sources(ElementType::i64, shape);
  reference::broadcast(
      aligned(make_tensor(ElementType::i64, operand.shape().to_shape(), numbers), sources),
      sources);
  Intervals bounds;
  for (const int64_t source : to_vector<int64_t>(sources)) bounds.push_back((*own)[source]);
  return bounds;
}

}  // namespace opref
