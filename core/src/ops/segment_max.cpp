#include "opref/ops/segment_max.h"

#include "opref/reference/segment.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v16 {
namespace {

Dimension segment_count(Operands in) {
  if (in.size() > 2) {
    require(in[2].shape().can_have_rank(0), "C2", "num_segments has shape {}, but must be a scalar",
            in[2].shape());
    const Interval count = list_entries(in[2], 1)[0];
    require(count.max >= 0, "C2", "num_segments is negative");
    return maximum(count, 0);
  }
  const Operand& ids = in[1];
  if (ids.shape().size().max == 0) return 0;
  if (ids.value) return maximum(Interval(element<int64_t>(ids.value, ids.value.size() - 1)) + 1, 0);
  return ids.bounds.empty() ? Dimension() : maximum(ids.bounds.back() + 1, 0);
}

}  // namespace

Types SegmentMax::infer(Operands in) {
  PartialShape shape = in[0].shape();
  const Dimension rows = list_length(in[1], "segment_ids", "C1");
  require(!shape.has_rank() || (shape.rank() > 0 && intersect(shape[0], rows)), "C1",
          "there are {} segment ids for data {}", rows, shape);
  const Dimension segments = segment_count(in);
  if (shape.has_rank()) shape[0] = segments;
  return {shape};
}

void SegmentMax::evaluate(Inputs in, Outputs out) const {
  const ElementType type = fill_type == ElementType::dynamic ? in[0].type() : fill_type;
  const double lowest =
      is_float(type) ? -traits(type).largest : static_cast<double>(lowest_integer(type));
  reference::segment_max(in[0], in[1], fill_mode == FillMode::lowest ? lowest : 0, out[0]);
}

}  // namespace opref::v16

OPREF_DEFINE_OP(v16::SegmentMax);
