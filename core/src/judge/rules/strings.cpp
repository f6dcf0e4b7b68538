// Ops between strings and bytes.

#include <algorithm>
#include <numeric>

#include "src/judge/edges.h"
#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

void open_ranges(const Op& /*op*/, Balls& in) {
  if (in[0].shape() != in[1].shape()) return;  // Inference reports it.
  const auto size = static_cast<double>(in[2].center.size());
  const Tensor is_bad =
      map([&](double begin, double end) { return begin < 0 || begin > end || end > size; },
          widened(in[0].center), widened(in[1].center));
  for (Ball& ends : std::span(in).first(2)) {
    const Tensor mended =
        map([](double x, double bad) { return bad != 0 ? 0 : x; }, widened(ends.center), is_bad);
    ends.center = reference::converted(mended, ends.type);
    free_where(ends, is_bad);
  }
}

/// A string is open if its range is, or one of its bytes.
bool carry_ranges(const Application& pack, Balls& out) {
  const BallSpan in = pack.in();
  const auto doubt = [&](double begin, double end, double begin_radius, double end_radius) {
    double sum = begin_radius + end_radius;
    if (in[2].radius) {
      const auto* radii = in[2].radius.data<double>();
      sum += std::reduce(radii + static_cast<int64_t>(begin), radii + static_cast<int64_t>(end));
    }
    return sum > 0 ? unbounded : sum;
  };
  out[0].radius = map(doubt, widened(in[0].center), widened(in[1].center), in[0].radius_or_zeros(),
                      in[1].radius_or_zeros());
  return true;
}

/// Another string may have another length.
bool carry_lengths(const Application& unpack, Balls& /*out*/) {
  return !is_in_doubt(unpack.in()[0]);
}

}  // namespace

RuleTable strings_rules() {
  return {
      {"StringTensorPack", {.open_inputs = open_ranges, .carry = carry_ranges}},
      {"StringTensorUnpack", {.carry = carry_lengths}},
  };
}

}  // namespace opref::judge
