#include "opref/ops/rectifiers.h"

#include "opref/reference/activation.h"
#include "src/ops/define.h"

namespace opref::v1 {
namespace {

bool can_be_per_channel(const PartialShape& data, const PartialShape& slope) {
  return slope.rank() == 1 && data.rank() >= 2 && intersect(data[1], slope[0]).has_value();
}

/// Whether `slope` can repeat to fill `data`, with their last axes aligned.
bool can_fill(const PartialShape& data, const PartialShape& slope) {
  for (size_t back = 1; back <= slope.rank(); ++back) {
    const Dimension extent = slope[slope.rank() - back];
    if (extent.contains(1)) continue;
    if (back > data.rank() || !intersect(extent, data[data.rank() - back])) return false;
  }
  return true;
}

}  // namespace

void ReLU::evaluate(Inputs in, Outputs out) { reference::relu(in[0], out[0]); }

Types PReLU::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const PartialShape& slope = in[1].shape();
  if (data.has_rank() && slope.has_rank()) {
    require(can_be_per_channel(data, slope) || can_fill(data, slope), "C1",
            "a slope of shape {} is not per channel of {}, and does not broadcast to it", slope,
            data);
  }
  return {data};
}

void PReLU::evaluate(Inputs in, Outputs out) {
  const size_t rank = in[0].rank();
  Shape aligned = in[1].shape();
  if (can_be_per_channel(in[0].shape(), aligned)) aligned.resize(rank - 1, 1);
  while (aligned.size() > rank) aligned.erase(aligned.begin());
  reference::prelu(in[0], in[1].reshaped(aligned), out[0]);
}

Types Clamp::infer(Operands in) const {
  require(min <= max, "C1", "min {} exceeds max {}", min, max);
  return {in[0].type};
}

void Clamp::evaluate(Inputs in, Outputs out) const { reference::clamp(in[0], min, max, out[0]); }

}  // namespace opref::v1

OPREF_DEFINE_OP(v1::ReLU);
OPREF_DEFINE_OP(v1::PReLU);
OPREF_DEFINE_OP(v1::Clamp);
