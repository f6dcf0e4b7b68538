#include "opref/ops/slicing.h"

#include <algorithm>
#include <numeric>

#include "src/ops/axes.h"
#include "src/ops/cut.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// Each entry of StridedSlice stands for an axis of the input or of the output, or for an ellipsis.
constexpr int64_t max_entries = 2 * max_rank + 1;

/// What slicing does to data of known rank.
struct Plan {
  std::vector<Cut> cuts;  ///< One for each axis of the data.
  Dimensions shape;
};

/// The length that all inputs after the data share.
Dimension shared_length(Operands in, const std::vector<std::string_view>& names) {
  Dimension length;
  for (size_t i = 1; i < in.size(); ++i) {
    const std::string_view name = names[i - 1];
    const Dimension own = list_length(in[i], name, "C1");
    length = require(intersect(length, own), "C1", "{} has {} entries, but the lists before it {}",
                     name, own, length);
  }
  require(length.min <= max_entries, "C1", "the lists have {} entries", length);
  return length;
}

std::vector<reference::Progression> positions_of(const Plan& plan, const Tensor& data) {
  std::vector<reference::Progression> positions(data.rank());
  for (size_t axis = 0; axis < data.rank(); ++axis) {
    positions[axis] = plan.cuts[axis].positions(data.shape()[axis]);
  }
  return positions;
}

void take(const Plan& plan, const Tensor& data, Tensor& out) {
  reference::slice(data, positions_of(plan, data), out);
}

std::vector<Operand> operands_of(Inputs in) { return {in.begin(), in.end()}; }

/// The operands of the Slice that reads what SliceScatter writes.
std::vector<Operand> without_updates(Operands in) {
  std::vector<Operand> rest(in.begin(), in.end());
  rest.erase(rest.begin() + 1);
  return rest;
}

Plan slice_plan(Operands in, int64_t length) {
  const PartialShape& data = in[0].shape();
  const int64_t rank = std::ssize(data.dimensions());
  const Intervals start = list_entries(in[1], length);
  const Intervals stop = list_entries(in[2], length);
  const Intervals step = list_entries(in[3], length);
  Intervals axes(length);
  std::iota(axes.begin(), axes.end(), 0);
  if (in.size() > 4) axes = list_entries(in[4], length);

  Plan plan{std::vector<Cut>(rank), data.dimensions()};
  for (int64_t i = 0; i < length; ++i) {
    require(step[i] != 0, "C2", "step {} is 0", i);
    const Interval named = require(intersect(axes[i], {-rank, rank - 1}), "C3",
                                   "shape {} has no axis {}", data, axes[i]);
    const Cut cut{start[i], stop[i], step[i]};
    for (int64_t axis = named.min; axis <= named.max; ++axis) {
      const size_t index = axis_index(axis, rank);
      const Dimension count = cut.count(data[index]);
      if (named.is_static()) {
        require(!plan.cuts[index].start, "C3", "axis {} is named twice", index);
        plan.cuts[index] = cut;
        plan.shape[index] = count;
      } else if (!plan.cuts[index].start) {
        plan.shape[index] = hull(plan.shape[index], count);
      }
    }
  }
  return plan;
}

bool is_set(const Integers& mask, int64_t entry) {
  return entry < std::ssize(mask) && mask[entry] == 1;
}

enum class Role : uint8_t { ellipsis, new_axis, position, slice };

/// What each entry of StridedSlice stands for. Without an ellipsis of their own, one follows them.
std::vector<Role> roles_of(const v1::StridedSlice& op, int64_t length) {
  std::vector<Role> roles(length, Role::slice);
  for (int64_t i = 0; i < length; ++i) {
    if (is_set(op.shrink_axis_mask, i)) roles[i] = Role::position;
    if (is_set(op.new_axis_mask, i)) roles[i] = Role::new_axis;
    if (is_set(op.ellipsis_mask, i)) roles[i] = Role::ellipsis;
  }
  const int64_t ellipses = std::ranges::count(roles, Role::ellipsis);
  require(ellipses <= 1, "C3", "ellipsis_mask marks {} entries", ellipses);
  if (ellipses == 0) roles.push_back(Role::ellipsis);
  return roles;
}

Plan strided_plan(const v1::StridedSlice& op, Operands in, int64_t length) {
  const PartialShape& data = in[0].shape();
  const Intervals begin = list_entries(in[1], length);
  const Intervals end = list_entries(in[2], length);
  const Intervals strides = in.size() > 3 ? list_entries(in[3], length) : Intervals(length, 1);
  const std::vector<Role> roles = roles_of(op, length);
  const size_t used =
      std::ranges::count(roles, Role::position) + std::ranges::count(roles, Role::slice);
  require(used <= data.rank(), "C4", "{} entries index the axes of {}", used, data);

  Plan plan;
  const auto next_extent = [&] { return data[plan.cuts.size()]; };
  const auto keep_axis = [&](const Cut& cut) {
    plan.shape.push_back(cut.count(next_extent()));
    plan.cuts.push_back(cut);
  };
  for (int64_t i = 0; i < std::ssize(roles); ++i) {
    switch (roles[i]) {
      case Role::ellipsis:
        for (size_t axis = used; axis < data.rank(); ++axis) keep_axis({});
        break;
      case Role::new_axis: plan.shape.emplace_back(1); break;
      case Role::position: {
        const Interval index = is_set(op.begin_mask, i) ? 0 : begin[i];
        const Dimension extent = next_extent();
        require(intersect(index, {-extent.max, extent.max - 1}), "C6",
                "position {} is outside an axis of {}", index, extent);
        plan.cuts.push_back({.start = index, .step = Interval::unbounded});  // No second step fits.
        break;
      }
      case Role::slice:
        require(strides[i] != 0, "C5", "stride {} is 0", i);
        keep_axis({is_set(op.begin_mask, i) ? std::nullopt : std::optional(begin[i]),
                   is_set(op.end_mask, i) ? std::nullopt : std::optional(end[i]), strides[i]});
        break;
    }
  }
  return plan;
}

}  // namespace

Types v8::Slice::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const Dimension length = shared_length(in, {"start", "stop", "step", "axes"});
  require(data != PartialShape{}, "C3", "the data is a scalar, which has no axis");
  if (!data.has_rank()) return {data};
  require(length.min <= std::ssize(data.dimensions()), "C3", "{} entries slice the axes of {}",
          length, data);
  return {length.is_static() ? PartialShape(slice_plan(in, length.min).shape) : at_most(data)};
}

void v8::Slice::evaluate(Inputs in, Outputs out) {
  take(slice_plan(operands_of(in), in[1].size()), in[0], out[0]);
}

Types v15::SliceScatter::infer(Operands in) {
  const PartialShape& updates = in[1].shape();
  std::vector<Operand> sliced = without_updates(in);
  PartialShape& data = sliced[0].type.shape;
  if (updates.has_rank()) data = data.or_rank(updates.rank());
  const PartialShape slice = v8::Slice::infer(sliced)[0].shape;
  require(intersect(slice, updates), "C4", "updates has shape {}, but the slice {}", updates,
          slice);
  return {data};
}

void v15::SliceScatter::evaluate(Inputs in, Outputs out) {
  const Plan plan = slice_plan(without_updates(operands_of(in)), in[2].size());
  reference::slice_scatter(in[0], in[1], positions_of(plan, in[0]), out[0]);
}

void v1::StridedSlice::spell_out(Operands /*in*/) {
  const auto masks = {&begin_mask, &end_mask, &new_axis_mask, &shrink_axis_mask, &ellipsis_mask};
  const size_t length = std::ranges::max(masks, {}, &Integers::size)->size();
  for (Integers* mask : masks) mask->resize(length, 0);
}

Types v1::StridedSlice::infer(Operands in) const {
  const PartialShape& data = in[0].shape();
  const Dimension length = shared_length(in, {"begin", "end", "strides"});
  for (const Integers* mask :
       {&begin_mask, &end_mask, &new_axis_mask, &shrink_axis_mask, &ellipsis_mask}) {
    for (const int64_t bit : *mask) require(bit == 0 || bit == 1, "C2", "a mask holds {}", bit);
  }
  if (!data.has_rank()) return {data};
  if (length.is_static()) return {PartialShape(strided_plan(*this, in, length.min).shape)};
  const bool keeps_rank =
      std::ranges::count(new_axis_mask, 1) + std::ranges::count(shrink_axis_mask, 1) == 0;
  return {keeps_rank ? at_most(data) : PartialShape::unknown_rank()};
}

void v1::StridedSlice::evaluate(Inputs in, Outputs out) const {
  take(strided_plan(*this, operands_of(in), in[1].size()), in[0], out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::StridedSlice);
OPREF_DEFINE_OP(v8::Slice);
OPREF_DEFINE_OP(v15::SliceScatter);
