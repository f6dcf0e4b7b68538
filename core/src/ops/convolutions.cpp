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

}  // namespace

Types Convolution::infer(Operands in) const {
  return {convolved_shape(*this, in[0].shape(), in[1].shape())};
}

void Convolution::evaluate(Inputs in, Outputs out) const {
  const auto taps = std::span(in[1].shape()).subspan(2);
  reference::convolution(in[0], in[1], 1, window(in[0].shape(), taps), out[0]);
}

int64_t Convolution::terms(Inputs in) { return in[1].extent(1, in[1].rank()); }

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::Convolution);
