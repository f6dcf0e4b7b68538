#include "opref/ops/convolutions.h"

#include "opref/reference/convolution.h"
#include "src/ops/define.h"

namespace opref::v1 {
namespace {

/// The output for `data` `[N, C, spatial...]` and `filters` `[M, C, taps...]`.
PartialShape convolved_shape(const Sliding& sliding, PartialShape data, PartialShape filters) {
  std::optional<size_t> rank;
  if (const auto spatial = sliding.spatial_rank()) rank = *spatial + 2;
  if (filters.has_rank()) rank = filters.rank();
  if (data.has_rank()) rank = data.rank();
  if (!rank) return PartialShape::unknown_rank();
  require(3 <= *rank && *rank <= 5 && filters.can_have_rank(*rank), "C1",
          "data {} and filters {} do not make a 1D, 2D or 3D convolution", data, filters);
  data = data.or_rank(*rank);
  filters = filters.or_rank(*rank);
  require(intersect(data[1], filters[1]), "C2", "the data has {} channels, but the filters take {}",
          data[1], filters[1]);
  sliding.check(*rank - 2, "C3");

  Dimensions result{data[0], filters[0]};
  for (size_t axis = 2; axis < *rank; ++axis) {
    result.push_back(sliding.positions(axis - 2, data[axis], filters[axis], "C4"));
  }
  return result;
}

/// `filters` `[G, M, C, taps...]` as the `[G * M, G * C, taps...]` of a plain convolution.
PartialShape ungrouped(const PartialShape& filters, const PartialShape& data) {
  if (!filters.has_rank()) return filters;
  require(4 <= filters.rank() && filters.rank() <= 6 && data.can_have_rank(filters.rank() - 1),
          "C1", "data {} and filters {} do not make a 1D, 2D or 3D group convolution", data,
          filters);
  const Dimension channels = data.has_rank() ? data[1] : Dimension();
  std::optional<Dimension> groups = filters[0];
  if (channels.min > 0 || filters[2].min > 0) {
    const auto quotient = exact_div(channels, filters[2]);
    groups = quotient ? intersect(*quotient, filters[0]) : std::nullopt;
  }
  Dimensions result(filters.dimensions().begin() + 1, filters.dimensions().end());
  result[0] = filters[1] * require(groups, "C2", "the data's {} channels are not {} groups of {}",
                                   channels, filters[0], filters[2]);
  result[1] = filters[2] * filters[0];
  return result;
}

}  // namespace

Types Convolution::infer(Operands in) const {
  return {convolved_shape(*this, in[0].shape(), in[1].shape())};
}

void Convolution::evaluate(Inputs in, Outputs out) const {
  const auto taps = std::span(in[1].shape()).subspan(2);
  reference::convolution(in[0], in[1], 1, window(in[0].shape(), taps), out[0]);
}

int64_t Convolution::terms(Inputs in) { return in[1].extent(1, in[1].rank()); }

Types GroupConvolution::infer(Operands in) const {
  return {convolved_shape(*this, in[0].shape(), ungrouped(in[1].shape(), in[0].shape()))};
}

void GroupConvolution::evaluate(Inputs in, Outputs out) const {
  const auto taps = std::span(in[1].shape()).subspan(3);
  reference::convolution(in[0], in[1], in[1].shape()[0], window(in[0].shape(), taps), out[0]);
}

int64_t GroupConvolution::terms(Inputs in) { return in[1].extent(2, in[1].rank()); }

Types BinaryConvolution::infer(Operands in) const {
  require(in[0].shape().can_have_rank(4) && in[1].shape().can_have_rank(4), "C1",
          "data {} and filters {} do not make a 2D convolution", in[0].shape(), in[1].shape());
  return {convolved_shape(*this, in[0].shape().or_rank(4), in[1].shape())};
}

void BinaryConvolution::evaluate(Inputs in, Outputs out) const {
  const auto taps = std::span(in[1].shape()).subspan(2);
  reference::binary_convolution(in[0], in[1], window(in[0].shape(), taps), pad_value, out[0]);
}

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Convolution);
OPREF_DEFINE_OP(v1::GroupConvolution);
OPREF_DEFINE_OP(v1::BinaryConvolution);
