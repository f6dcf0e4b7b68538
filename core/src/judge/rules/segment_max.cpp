// SegmentMax.

#include <algorithm>

#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

void open_unsorted_ids(const Op& /*op*/, Balls& in) {
  std::vector<int64_t> ids = to_indices(in[1].center);
  if (ids.empty() || (ids[0] >= 0 && std::ranges::is_sorted(ids))) return;
  std::ranges::sort(ids);
  for (int64_t& id : ids) id = std::max<int64_t>(id, 0);
  in[1].center = make_tensor(in[1].type, in[1].shape(), ids);
  free_where(in[1], filled(in[1].shape(), 1));
}

bool carry_segments(const Application& op, Balls& out) {
  const BallSpan in = op.in();
  if (!is_in_doubt(in[1])) return carry_by_class(op, out);
  const bool is_open = any_radius(op.in()[1], is_free);
  out[0].radius = filled(out[0].shape(), is_open ? anything : unbounded);
  return in.size() > 2 ? !is_in_doubt(in[2]) : is_open;
}

/// A plugin that stores a float in a narrower type fills with the lowest value of that.
void open_narrow_fill(const Application& op, Balls& out) {
  Ball& y = out[0];
  if (!is_float(y.type) || op.op().get<std::string>("fill_mode") != "lowest") return;
  const double lowest = -traits(y.type).largest;
  const double stored = -traits(op.profile().stored_as(y.type)).largest;
  if (stored > lowest) free_where(y, map([&](double x) { return x == lowest; }, y.center));
}

void open_dropped_rows(const Application& op, Balls& out) {
  const Tensor& ids = op.in()[1].center;
  if (ids.size() > 0 && element<int64_t>(ids, ids.size() - 1) >= out[0].shape()[0]) {
    free_all(out[0]);
  }
}

}  // namespace

RuleTable segment_max_rules() {
  return {{"SegmentMax",
           {.open_inputs = open_unsorted_ids,
            .carry = carry_segments,
            .open_unspecified = open_narrow_fill,
            .open_conventions = open_dropped_rows}}};
}

}  // namespace opref::judge
