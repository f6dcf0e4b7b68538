#include "src/judge/readings.h"

#include <algorithm>
#include <map>
#include <set>

#include "opref/reference/codec.h"
#include "src/judge/ball.h"

namespace opref::judge {
namespace {

using Reader = Reading (*)(const Op& op, Inputs in, Inputs out);

template <class T>
T attribute(const Op& op, std::string_view name) {
  return std::get<T>(op.attribute(name));
}

int64_t extent_of(const Tensor& data, int64_t axis) {
  return data.shape()[axis < 0 ? axis + std::ssize(data.shape()) : axis];
}

/// Whether each element i is nearer to `start + i * step` than `distance`.
bool follows(const Tensor& values, double start, double step, double distance) {
  for (int64_t i = 0; i < values.size(); ++i) {
    const double exact = start + static_cast<double>(i) * step;
    if (!(std::abs(element<double>(values, i) - exact) < distance)) return false;
  }
  return true;
}

Reading range(const Op& op, Inputs in, Inputs out) {
  const auto start = element<double>(in[0], 0);
  const auto stop = element<double>(in[1], 0);
  const auto step = element<double>(in[2], 0);
  const bool is_whole = std::ranges::all_of(std::array{start, stop, step},
                                            [](double x) { return x == std::trunc(x); });
  const ElementType type =
      op.name() == "Range-1" ? in[0].type() : attribute<ElementType>(op, "output_type");
  const double count = (stop - start) / step;
  const double surplus = static_cast<double>(out[0].size()) - std::max(std::ceil(count), 0.0);
  if (is_integer(type)) {
    if (!is_whole) {
      const bool is_counted_first = surplus == 0 && follows(out[0], start, step, 1);
      return {"fractions are dropped before an integer range is counted", is_counted_first};
    }
    const auto [least, most] = std::minmax(start, stop);
    const bool fits = least >= static_cast<double>(lowest_integer(type)) &&
                      most <= static_cast<double>(highest_integer(type));
    return {fits ? "" : "integers that do not fit wrap"};
  }
  const double doubt = 4 * unit_roundoff(ElementType::f32) * std::abs(count);
  const bool is_close = !is_whole && std::abs(count - std::round(count)) <= doubt;
  const bool is_one_off =
      std::abs(surplus) == 1 && follows(out[0], start, step, std::abs(step) / 2);
  return {is_close && is_one_off ? "the count comes from the quotient in f64" : "", true};
}

Reading non_zero(const Op& /*op*/, Inputs in, Inputs out) {
  return {in[0].rank() == 0 && out[0].size() == 0 ? "a scalar gives one row" : "", true};
}

Reading gather_8(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  if (in[0].type() != ElementType::f8e8m0) return {};
  const int64_t extent = extent_of(in[0], element<int64_t>(in[2], 0));
  const auto is_outside = [&](int64_t index) { return index < -extent || index >= extent; };
  return {std::ranges::any_of(to_indices(in[1]), is_outside) ? "f8e8m0 has no zero" : ""};
}

Reading slice(const Op& /*op*/, Inputs in, Inputs out) {
  const Integers starts = to_indices(in[1]);
  const Integers steps = to_indices(in[3]);
  for (int64_t i = 0; i < std::ssize(starts); ++i) {
    const int64_t extent = extent_of(in[0], in.size() > 4 ? element<int64_t>(in[4], i) : i);
    if (steps[i] < 0 && extent > 0 && starts[i] < -extent && out[0].size() == 0) {
      return {"a backward slice that starts before the axis takes its first element", true};
    }
  }
  return {};
}

Reading strided_slice(const Op& op, Inputs /*in*/, Inputs /*out*/) {
  const auto shrinks = attribute<Integers>(op, "shrink_axis_mask");
  const auto masked = attribute<Integers>(op, "begin_mask");
  for (size_t i = 0; i < std::min(shrinks.size(), masked.size()); ++i) {
    if (shrinks[i] != 0 && masked[i] != 0) return {"with begin_mask, a single position is 0"};
  }
  return {};
}

Reading reshape(const Op& /*op*/, Inputs in, Inputs out) {
  const bool is_open = in[0].size() == 0 && std::ranges::count(to_indices(in[1]), -1) > 0 &&
                       std::ranges::count(to_indices(in[1]), 0) > 0;
  return {is_open && out[0].size() == 0 ? "what -1 stands for beside an empty axis" : "", true};
}

Reading mvn_1(const Op& op, Inputs /*in*/, Inputs /*out*/) {
  const bool has_both =
      attribute<bool>(op, "across_channels") && !attribute<Integers>(op, "reduction_axes").empty();
  return {has_both ? "reduction_axes overrides across_channels" : ""};
}

Reading mvn_6(const Op& /*op*/, Inputs in, Inputs /*out*/) {
  std::set<int64_t> distinct;
  for (const int64_t axis : to_indices(in[1])) {
    distinct.insert(axis < 0 ? axis + std::ssize(in[0].shape()) : axis);
  }
  return {std::ssize(distinct) < in[1].size() ? "a repeated axis counts once" : ""};
}

}  // namespace

Reading open_reading(const Op& op, Inputs in, Inputs out) {
  static const std::map<std::string_view, Reader> readings{
      {"Gather-8", gather_8},  {"MVN-1", mvn_1},   {"MVN-6", mvn_6},
      {"NonZero-3", non_zero}, {"Range-1", range}, {"Range-4", range},
      {"Reshape-1", reshape},  {"Slice-8", slice}, {"StridedSlice-1", strided_slice},
  };
  const auto found = readings.find(op.name());
  return found == readings.end() ? Reading{} : found->second(op, in, out);
}

}  // namespace opref::judge
