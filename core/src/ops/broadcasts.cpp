#include "opref/ops/broadcasts.h"

#include <numeric>

#include "opref/reference/movement.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

PartialShape target_shape(const Operand& list) {
  const Dimension length = list_length(list, "target_shape", "C1");
  require(length.min <= int64_t{max_rank}, "C1", "target_shape has {} entries", length);
  if (!length.is_static()) return PartialShape::unknown_rank();
  Dimensions result;
  for (const Interval entry : list_entries(list, length.min)) {
    result.push_back(
        require(intersect(entry, Dimension()), "C1", "target_shape holds {}", entry.max));
  }
  return result;
}

/// Narrows `target` by the extents of `data`, whose axis i lies at `axes[i]`.
PartialShape stretched(const PartialShape& data, const Intervals& axes, PartialShape target) {
  for (size_t i = 0; i < data.rank(); ++i) {
    if (data[i].contains(1) || !axes[i].is_static()) continue;
    Dimension& extent = target[axes[i].min];
    extent = require(intersect(extent, data[i]), "C2", "axis {} of {} does not stretch to {}", i,
                     data, extent);
  }
  return target;
}

PartialShape numpy_shape(Operands in) {
  const PartialShape& data = in[0].shape();
  PartialShape target = target_shape(in[1]);
  if (!target.has_rank()) return target;
  require(data.rank() <= target.rank(), "C2", "{} has more axes than {}", data, target);
  Intervals axes(data.rank());
  std::iota(axes.begin(), axes.end(), static_cast<int64_t>(target.rank() - data.rank()));
  return stretched(data, axes, target);
}

PartialShape mapped_shape(Operands in) {
  require(in.size() > 2, "C3", "the explicit mode needs axes_mapping");
  const PartialShape& data = in[0].shape();
  PartialShape target = target_shape(in[1]);
  const Dimension length = list_length(in[2], "axes_mapping", "C4");
  if (!data.has_rank()) return target;
  const int64_t rank = std::ssize(data.dimensions());
  require(length.contains(rank), "C4", "axes_mapping has {} entries for {} axes", length, rank);
  if (!target.has_rank()) return target;

  Intervals axes = list_entries(in[2], rank);
  Interval free{0, std::ssize(target.dimensions()) - 1};
  for (Interval& axis : axes) {
    axis = require(intersect(axis, free), "C4",
                   "axes_mapping has {}, but must rise through the axes of {}", axis, target);
    free.min = axis.min + 1;
  }
  return stretched(data, axes, target);
}

void repeat(Inputs in, bool is_mapped, Tensor& out) {
  if (!is_mapped) return reference::broadcast(in[0], out);
  Shape aligned(out.rank(), 1);
  const Integers axes = to_indices(in[2]);
  for (size_t i = 0; i < axes.size(); ++i) aligned[axes[i]] = in[0].shape()[i];
  reference::broadcast(in[0].reshaped(aligned), out);
}

}  // namespace

Types v1::Broadcast::infer(Operands in) const {
  return {mode == Mode::mapped ? mapped_shape(in) : numpy_shape(in)};
}

void v1::Broadcast::evaluate(Inputs in, Outputs out) const {
  repeat(in, mode == Mode::mapped, out[0]);
}

Types v3::Broadcast::infer(Operands in) const {
  if (mode == Mode::mapped) return {mapped_shape(in)};
  require(in.size() == 2, "C3", "only the explicit mode takes axes_mapping");
  if (mode == Mode::numpy) return {numpy_shape(in)};
  const PartialShape target = target_shape(in[1]);
  return {require(broadcast(in[0].shape(), target), "C2", "shapes {} and {} do not broadcast",
                  in[0].shape(), target)};
}

void v3::Broadcast::evaluate(Inputs in, Outputs out) const {
  repeat(in, mode == Mode::mapped, out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Broadcast);
OPREF_DEFINE_OP(v3::Broadcast);
