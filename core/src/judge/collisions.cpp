#include "src/judge/collisions.h"

#include <algorithm>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "src/judge/acceptance.h"
#include "src/judge/input_errors.h"

namespace opref::judge {
namespace {

Tensor numbered(const Shape& shape) {
  Tensor numbers(ElementType::i64, shape);
  std::iota(numbers.data<int64_t>(), numbers.data<int64_t>() + numbers.size(), int64_t{0});
  return numbers;
}

/// The flat index at which each update lands: what the matching gather picks from such indices.
std::vector<int64_t> landings(const Application& scatter) {
  const BallSpan in = scatter.in();
  const Tensor places = numbered(in[0].shape());
  const Tensor& indices = in[1].center;
  const auto picked = [](const Op& gather, const Tensors& operands) {
    return to_indices(gather.evaluate(operands)[0]);
  };
  if (family(scatter.op()) == "ScatterNDUpdate") {
    return picked(make_op("GatherND-8"), {places, indices});
  }
  if (family(scatter.op()) == "ScatterUpdate") {
    return picked(make_op("Gather-7"), {places, indices, in[3].center});
  }

  const auto axis = element<int64_t>(in[3].center, 0);
  Shape reached = indices.shape();
  reached[axis < 0 ? axis + std::ssize(reached) : axis] = extent_of(places, axis);
  std::vector<reference::Progression> corner;
  for (const int64_t extent : reached) corner.push_back({0, 1, extent});
  Tensor within(places.type(), reached);
  reference::slice(places, corner, within);
  return picked(make_op("GatherElements-6", {{"axis", axis}}), {within, indices});
}

/// The elements of a tensor at flat indices.
Tensor picked_from(const Tensor& tensor, const std::vector<int64_t>& places) {
  const Tensors operands{tensor.reshaped({tensor.size()}),
                         make_tensor(ElementType::i64, {std::ssize(places)}, places),
                         make_tensor(ElementType::i64, {}, {0})};
  return make_op("Gather-7").evaluate(operands)[0];
}

/// How far each update lies from the element of `tensor` on which it lands; 0 only if they are the
/// same, to the sign of a zero.
std::vector<double> gaps(const Tensor& updates, const std::vector<int64_t>& places,
                         const Tensor& tensor) {
  const Tensor there = picked_from(tensor, places);
  std::vector<double> result(places.size());
  for (int64_t i = 0; i < there.size(); ++i) {
    if (same_element(updates, there, i)) continue;
    if (there.type() == ElementType::string) {
      result[i] = unbounded;
    } else {
      // Double cannot tell all 64-bit integers apart.
      const double least = is_real(there.type()) ? std::numeric_limits<double>::denorm_min() : 1;
      result[i] = std::max(distance(element<double>(updates, i), element<double>(there, i)), least);
    }
  }
  return result;
}

/// The result if each element takes the update that best explains `actual`.
Ball nearest(const Ball& result, const Ball& updates, const std::vector<int64_t>& places,
             const Tensor& actual) {
  const std::vector<double> gap = gaps(updates.center, places, exactly(actual).center);
  const Tensor radii = updates.radius_or_zeros();
  const auto miss = [&](int64_t i) {
    const double radius = doubles(radii)[i];
    return gap[i] == 0 || !std::isfinite(radius) ? -unbounded : gap[i] - radius;
  };
  const int64_t size = result.center.size();
  std::vector<int64_t> sources = to_indices(numbered({size}));
  for (int64_t i = 0; i < std::ssize(places); ++i) {
    int64_t& source = sources[places[i]];
    if (source < size || miss(i) <= miss(source - size)) source = size + i;
  }
  const auto chosen = [&](const Tensor& own, const Tensor& others) {
    Tensor both(own.type(), {size + others.size()});
    reference::concat(Tensors{own.reshaped({size}), others.reshaped({others.size()})}, 0, both);
    return picked_from(both, sources).reshaped(own.shape());
  };
  return {result.type, chosen(result.center, updates.center),
          chosen(result.radius_or_zeros(), radii)};
}

}  // namespace

void open_collisions(const Application& scatter, Ball& out) {
  const Ball& updates = scatter.in()[2];
  if (updates.center.size() == 0) return;
  const std::vector<int64_t> places = landings(scatter);
  std::vector<int64_t> sorted = places;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) == sorted.end()) return;

  out.outcomes = {};
  out.choose = [result = out, updates, places](const Tensor& actual) {
    return nearest(result, updates, places, actual);
  };
  const std::vector<double> gap = gaps(updates.center, places, out.center);
  const Tensor radii = updates.radius_or_zeros();
  out.radius = reference::copied(out.radius_or_zeros());
  for (size_t i = 0; i < places.size(); ++i) {
    double& radius = out.radius.data<double>()[places[i]];
    const double reach = gap[i] + doubles(radii)[i];
    if (std::isnan(reach) || reach > radius) radius = reach;
  }
}

}  // namespace opref::judge
