#include "opref/ops/binning.h"

#include <cmath>

#include "opref/reference/histogram.h"
#include "opref/reference/sorting.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {

Types v3::Bucketize::infer(Operands in) {
  list_length(in[1], "buckets", "C1");
  return {in[0].shape()};
}

void v3::Bucketize::evaluate(Inputs in, Outputs out) const {
  reference::count_below(in[1], in[0], !with_right_bound, out[0]);
}

Types v15::SearchSorted::infer(Operands in) {
  const PartialShape& sequence = in[0].shape();
  if (!sequence.has_rank() || sequence.rank() == 1) return {in[1].shape()};
  require(sequence.rank() > 0, "C1", "the sequence is a scalar");
  PartialShape rows = sequence;
  rows[rows.rank() - 1] = Dimension();
  return {require(intersect(rows, in[1].shape()), "C2",
                  "the shapes {} and {} differ in more than their last extent", sequence,
                  in[1].shape())};
}

void v15::SearchSorted::evaluate(Inputs in, Outputs out) const {
  reference::count_below(in[0], in[1], right_mode, out[0]);
}

Types v17::Histc::infer(Operands in) const {
  require(bins > 0, "C1", "there are {} bins", bins);
  require(std::isfinite(min) && std::isfinite(max) && min <= max, "C2",
          "min {} and max {} are no finite range", min, max);
  return {TensorType(preserve_input_type ? in[0].type.element : ElementType::i32,
                     PartialShape{Dimension(bins)})};
}

void v17::Histc::evaluate(Inputs in, Outputs out) const {
  reference::histogram(in[0], reference::binned_range(in[0], min, max), out[0]);
}

}  // namespace opref

OPREF_DEFINE_OP(v3::Bucketize);
OPREF_DEFINE_OP(v15::SearchSorted);
OPREF_DEFINE_OP(v17::Histc);
