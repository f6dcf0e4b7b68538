#include "opref/ops/gathers.h"

#include "opref/reference/gather.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

using reference::OutOfRange;

PartialShape gathered_shape(Operands in, int64_t batch_dims) {
  const PartialShape& data = in[0].shape();
  const PartialShape& indices = in[1].shape();
  const std::optional<size_t> axis = checked_axis(in[2], data, "C1");
  require(data != PartialShape{}, "C1", "the data is a scalar, which has no axis");
  if (!data.has_rank() || !indices.has_rank()) return PartialShape::unknown_rank();

  const size_t batch = axis_index(batch_dims, indices.rank());
  require(batch <= indices.rank() && batch <= axis.value_or(data.rank() - 1), "C2",
          "batch_dims {} lies beyond the axis or outside indices {}", batch_dims, indices);
  Dimensions result;
  for (size_t i = 0; i < batch; ++i) {
    result.push_back(require(intersect(data[i], indices[i]), "C3",
                             "data {} and indices {} differ in batch axis {}", data, indices, i));
  }
  if (!axis) {
    result.resize(data.rank() - 1 + indices.rank() - batch);
    return result;
  }
  for (size_t i = batch; i < *axis; ++i) result.push_back(data[i]);
  for (size_t i = batch; i < indices.rank(); ++i) result.push_back(indices[i]);
  for (size_t i = *axis + 1; i < data.rank(); ++i) result.push_back(data[i]);
  return result;
}

void gather(Inputs in, int64_t batch_dims, OutOfRange out_of_range, Outputs out) {
  reference::gather(in[0], in[1], axis_index(in[2], in[0].rank()),
                    axis_index(batch_dims, in[1].rank()), out_of_range, out[0]);
}

}  // namespace

Types v1::Gather::infer(Operands in) { return {gathered_shape(in, 0)}; }
void v1::Gather::evaluate(Inputs in, Outputs out) { gather(in, 0, OutOfRange::error, out); }

Types v7::Gather::infer(Operands in) const { return {gathered_shape(in, batch_dims)}; }
void v7::Gather::evaluate(Inputs in, Outputs out) const {
  gather(in, batch_dims, OutOfRange::error, out);
}

Types v8::Gather::infer(Operands in) const { return {gathered_shape(in, batch_dims)}; }
void v8::Gather::evaluate(Inputs in, Outputs out) const {
  gather(in, batch_dims, OutOfRange::zeros, out);
}

Types v6::GatherElements::infer(Operands in) const {
  const PartialShape& indices = in[1].shape();
  PartialShape across = indices.has_rank() ? in[0].shape().or_rank(indices.rank()) : in[0].shape();
  if (const auto index = checked_axis(axis, across, "C1")) across[*index] = Dimension();
  return {require(intersect(across, indices), "C2",
                  "data {} and indices {} differ in more than axis {}", in[0].shape(), indices,
                  axis)};
}

void v6::GatherElements::evaluate(Inputs in, Outputs out) const {
  reference::gather_elements(in[0], in[1], axis_index(axis, in[0].rank()), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Gather);
OPREF_DEFINE_OP(v7::Gather);
OPREF_DEFINE_OP(v8::Gather);
OPREF_DEFINE_OP(v6::GatherElements);
