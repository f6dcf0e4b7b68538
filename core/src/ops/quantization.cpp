#include "opref/ops/quantization.h"

#include "opref/reference/codec.h"
#include "opref/reference/quantization.h"
#include "src/ops/define.h"

namespace opref {
namespace {

constexpr int64_t most_levels = int64_t{1} << 53;

/// NumPy's rule, where only the second operand may be repeated.
constexpr Broadcasting one_way{.auto_broadcast = AutoBroadcast::pdpd};

/// The shape of the first operand, which all the others must broadcast into.
PartialShape data_shape(const Broadcasting& rule, Operands in) {
  PartialShape shape = in[0].shape();
  for (const Operand& other : in.subspan(1)) shape = rule.result_shape(shape, other.shape());
  return shape;
}

}  // namespace

Types v1::FakeQuantize::infer(Operands in) const {
  require(levels >= 2, "C2", "levels is {}, but must be at least 2", levels);
  require(levels <= most_levels, "C3", "levels is {}, which exceeds the limit of 2^53", levels);
  const Broadcasting& own = *this;
  return {data_shape(auto_broadcast == AutoBroadcast::numpy ? one_way : own, in)};
}

void v1::FakeQuantize::evaluate(Inputs in, Outputs out) const {
  const auto limits = [&](size_t first) {
    return reference::Limits{aligned(in[first], out[0]), aligned(in[first + 1], out[0])};
  };
  reference::fake_quantize(in[0], limits(1), limits(3), levels, out[0]);
}

Types v13::FakeConvert::infer(Operands in) {
  if (in.size() < 3) return {data_shape(one_way, in)};
  const PartialShape both =
      require(intersect(in[1].shape(), in[2].shape()), "C2", "scale has shape {}, but shift has {}",
              in[1].shape(), in[2].shape());
  return {one_way.result_shape(in[0].shape(), both)};
}

void v13::FakeConvert::evaluate(Inputs in, Outputs out) const {
  const Tensor shift = in.size() > 2 ? in[2] : make_tensor(in[1].type(), {}, {-0.0});
  reference::fake_convert(in[0], in[1], shift, imitated_type(), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::FakeQuantize);
OPREF_DEFINE_OP(v13::FakeConvert);
