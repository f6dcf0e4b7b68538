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

PartialShape gathered_nd_shape(Operands in, int64_t batch_dims) {
  const PartialShape& data = in[0].shape();
  const PartialShape& indices = in[1].shape();
  const auto batch = static_cast<size_t>(batch_dims);
  const auto has_room = [&](const PartialShape& shape) {
    return batch < (shape.has_rank() ? shape.rank() : max_rank);
  };
  require(has_room(data) && has_room(indices), "C1",
          "batch_dims {} is negative or leaves no axis of data {} or indices {}", batch_dims, data,
          indices);
  if (!data.has_rank() || !indices.has_rank()) return PartialShape::unknown_rank();

  const Dimension depth = require(
      intersect(indices[indices.rank() - 1], {0, std::ssize(data.dimensions()) - batch_dims}), "C2",
      "the tuples of indices {} are too long for data {} with batch_dims {}", indices, data, batch);
  Dimensions result(indices.dimensions().begin(), indices.dimensions().end() - 1);
  for (size_t i = 0; i < batch; ++i) {
    result[i] = require(intersect(data[i], indices[i]), "C3",
                        "data {} and indices {} differ in batch axis {}", data, indices, i);
  }
  if (!depth.is_static()) return PartialShape::unknown_rank();
  for (size_t i = batch + depth.min; i < data.rank(); ++i) result.push_back(data[i]);
  return result;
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

Types v5::GatherND::infer(Operands in) const {
  const PartialShape shape = gathered_nd_shape(in, batch_dims);
  if (!shape.has_rank() || batch_dims < 2) return {shape};
  Dimensions merged(shape.dimensions().begin() + batch_dims - 1, shape.dimensions().end());
  merged[0] = product(std::span(shape.dimensions()).first(batch_dims));
  return {PartialShape(merged)};
}

void v5::GatherND::evaluate(Inputs in, Outputs out) const {
  reference::gather_nd(in[0], in[1], batch_dims, out[0]);
}

Types v8::GatherND::infer(Operands in) const { return {gathered_nd_shape(in, batch_dims)}; }
void v8::GatherND::evaluate(Inputs in, Outputs out) const {
  reference::gather_nd(in[0], in[1], batch_dims, out[0]);
}

Types v1::GatherTree::infer(Operands in) {
  const PartialShape ids = in[0].shape().or_rank(3);
  require(ids.rank() == 3, "C1", "step_ids has shape {}, but must have rank 3", ids);
  PartialShape shape = require(intersect(ids, in[1].shape()), "C1",
                               "step_ids {} and parent_ids {} differ", ids, in[1].shape());
  shape[1] =
      require(intersect(PartialShape{shape[1]}, in[2].shape()), "C2",
              "max_seq_len has shape {}, but there are {} batches", in[2].shape(), shape[1])[0];
  require(in[3].shape().can_have_rank(0), "C3", "end_token has shape {}, but must be a scalar",
          in[3].shape());
  return {shape};
}

void v1::GatherTree::evaluate(Inputs in, Outputs out) {
  reference::gather_tree(in[0], in[1], in[2], in[3], out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Gather);
OPREF_DEFINE_OP(v7::Gather);
OPREF_DEFINE_OP(v8::Gather);
OPREF_DEFINE_OP(v6::GatherElements);
OPREF_DEFINE_OP(v5::GatherND);
OPREF_DEFINE_OP(v8::GatherND);
OPREF_DEFINE_OP(v1::GatherTree);
