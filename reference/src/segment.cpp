#include "opref/reference/segment.h"

#include "opref/reference/codec.h"
#include "opref/reference/error.h"
#include "opref/reference/movement.h"
#include "src/row_groups.h"
#include "src/totals.h"

namespace opref::reference {

void segment_max(const Tensor& data, const Tensor& ids, double fill, Tensor& out) {
  const int64_t segments = out.shape()[0];
  std::vector<int64_t> targets = to_indices(ids);
  int64_t least = 0;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i] < least) {
      throw Error("segment id {} at element [{}] is below {}", targets[i], i, least);
    }
    least = targets[i];
    if (targets[i] >= segments) targets[i] = -1;
  }
  const RowGroups groups = group_rows(targets);
  if (groups.size() < segments) broadcast(make_tensor(out.type(), {}, {fill}), out);
  combine_rows(data, data.extent(1, data.rank()), groups, {}, &store_maxima, out);
}

}  // namespace opref::reference
