#include "opref/ops/sorting.h"

#include <algorithm>

#include "opref/reference/convert.h"
#include "opref/reference/gather.h"
#include "opref/reference/sorting.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// How many of that many things can be distinct.
Dimension distinct(Dimension count) { return {std::min<int64_t>(count.min, 1), count.max}; }

Types unique_types(const PartialShape& values, Dimension slices) {
  const PartialShape groups{distinct(slices)};
  return {values, groups, PartialShape{slices}, groups};
}

}  // namespace

Types TopKBase::infer(Operands in) const {
  PartialShape shape = in[0].shape();
  const std::optional<size_t> position = checked_axis(axis, shape, "C1");
  require(in[1].shape().can_have_rank(0), "C2", "k has shape {}, but must be a scalar",
          in[1].shape());
  const Interval k = list_entries(in[1], 1)[0];
  require(k.max >= 0, "C3", "k is negative");
  if (position) {
    shape[*position] = require(intersect(k, Interval(0, shape[*position].max)), "C3",
                               "k is {}, but the axis has {} elements", k, shape[*position]);
  }
  return {shape, shape};
}

void TopKBase::evaluate(Inputs in, Outputs out) const {
  reference::top_k(in[0], axis_index(axis, in[0].rank()),
                   {.greatest = mode == TopKMode::max, .by_index = sort == TopKSort::index}, out[0],
                   out[1]);
}

Types v10::Unique::infer(Operands in) {
  PartialShape shape = in[0].shape();
  if (in.size() == 1) return unique_types(PartialShape{distinct(shape.size())}, shape.size());
  checked_axis(0, shape, "C1");
  const std::optional<size_t> axis = checked_axis(in[1], shape, "C1");
  if (!shape.has_rank()) return unique_types(shape, Dimension());
  Dimension slices = shape[axis.value_or(0)];
  for (size_t i = 0; i < shape.rank(); ++i) {
    if (axis.value_or(i) != i) continue;
    slices = hull(slices, shape[i]);
    shape[i] = distinct(shape[i]);
  }
  return unique_types(shape, slices);
}

void v10::Unique::evaluate(Inputs in, Outputs out) const {
  const Tensor data = in.size() > 1 ? in[0] : in[0].reshaped({in[0].size()});
  const size_t axis = in.size() > 1 ? axis_index(in[1], data.rank()) : 0;
  const auto [firsts, membership, counts] = reference::group_slices(data, axis, sorted);
  Shape shape = data.shape();
  shape[axis] = firsts.size();
  reference::gather(data, firsts, axis, 0, reference::OutOfRange::error, out.allocate(0, shape));
  out.share(1, reference::converted(firsts, index_element_type));
  out.share(2, reference::converted(membership, index_element_type));
  out.share(3, reference::converted(counts, count_element_type));
}

}  // namespace opref

OPREF_DEFINE_OP(v1::TopK);
OPREF_DEFINE_OP(v3::TopK);
OPREF_DEFINE_OP(v11::TopK);
OPREF_DEFINE_OP(v10::Unique);
