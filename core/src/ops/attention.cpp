#include "opref/ops/attention.h"

#include "opref/reference/attention.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v13 {
namespace {

enum Input : uint8_t { query, key, value, mask, scale, sink };

/// An operand's axes by their role. Needs rank 2 or more, if the rank is known.
struct Matrices {
  explicit Matrices(const PartialShape& shape) {
    if (!shape.has_rank()) return;
    batch = Dimensions(shape.dimensions().begin(), shape.dimensions().end() - 2);
    rows = shape[shape.rank() - 2];
    columns = shape[shape.rank() - 1];
  }

  PartialShape shape() const {
    if (!batch.has_rank()) return batch;
    Dimensions axes = batch.dimensions();
    axes.insert(axes.end(), {rows, columns});
    return axes;
  }

  PartialShape batch = PartialShape::unknown_rank();
  Dimension rows;
  Dimension columns;
};

bool can_repeat_to(Dimension from, Dimension to) {
  return from.contains(1) || intersect(from, to).has_value();
}

/// Broadcasts the scores with the mask, which may add queries and batch axes but no keys.
void apply_mask(const PartialShape& shape, Matrices& scores) {
  if (shape.has_rank() && shape.rank() == 0) return;
  require(!shape.has_rank() || shape.rank() >= 2, "C4", "the mask {} has one axis", shape);
  const Matrices given(shape);
  const auto batch = broadcast(scores.batch, given.batch);
  const auto rows = broadcast(scores.rows, given.rows);
  if (!batch || !rows || !can_repeat_to(given.columns, scores.columns)) {
    throw ConstraintError("C4",
                          fmt::format("the mask {} does not fit scores {}", shape, scores.shape()));
  }
  scores.batch = *batch;
  scores.rows = *rows;
}

void check_sink(const PartialShape& shape, const PartialShape& queries, const Matrices& scores) {
  if (!shape.has_rank()) return;
  require(shape.rank() >= 3 && queries.can_have_rank(shape.rank()), "C6",
          "the sink {} must have the rank of the query {}", shape, queries);
  Matrices column = scores;
  column.columns = 1;
  const PartialShape target = column.shape();
  bool fits = shape[shape.rank() - 1].contains(1);
  for (size_t i = 1; i <= std::min(shape.rank(), target.rank()); ++i) {
    fits = fits && can_repeat_to(shape[shape.rank() - i], target[target.rank() - i]);
  }
  require(fits, "C6", "the sink {} does not broadcast to {}", shape, target);
}

}  // namespace

Types ScaledDotProductAttention::infer(Operands in) const {
  for (const Operand& operand : in.first(mask)) {
    require(!operand.shape().has_rank() || operand.shape().rank() >= 3, "C1",
            "shape {} has no batch axis", operand.shape());
  }
  const Matrices queries(in[query].shape());
  const Matrices keys(in[key].shape());
  const Matrices values(in[value].shape());
  require(intersect(queries.columns, keys.columns), "C2", "queries have depth {}, but keys {}",
          queries.columns, keys.columns);

  Matrices scores = queries;
  scores.columns = require(intersect(keys.rows, values.rows), "C2",
                           "there are {} keys, but {} values", keys.rows, values.rows);
  for (const Matrices* other : {&keys, &values}) {
    scores.batch = require(broadcast(scores.batch, other->batch), "C3",
                           "the batch axes of {}, {} and {} do not broadcast", in[query].shape(),
                           in[key].shape(), in[value].shape());
  }
  if (in.size() > mask && !causal) apply_mask(in[mask].shape(), scores);
  if (in.size() > scale) {
    require(can_be_single(in[scale].shape()), "C5", "the scale has shape {}, but must be one value",
            in[scale].shape());
  }
  if (in.size() > sink) check_sink(in[sink].shape(), in[query].shape(), scores);

  Matrices output = scores;
  output.columns = values.columns;
  return {output.shape()};
}

void ScaledDotProductAttention::evaluate(Inputs in, Outputs out) const {
  reference::Attention operands{
      .query = in[query], .key = in[key], .value = in[value], .causal = causal};
  if (in.size() > mask) operands.mask = in[mask];
  if (in.size() > scale) operands.scale = element<double>(in[scale], 0);
  if (in.size() > sink) operands.sink = in[sink];
  reference::attention(operands, out[0]);
}

}  // namespace opref::v13

OPREF_DEFINE_OP(v13::ScaledDotProductAttention);
