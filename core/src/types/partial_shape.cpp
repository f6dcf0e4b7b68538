#include "opref/types/partial_shape.h"

#include <algorithm>
#include <numeric>

#include "opref/types/text.h"

namespace opref {
namespace {

Dimension parse_dimension(std::string_view text) {
  if (text == "?" || text == "-1") return {};
  const size_t dots = text.find("..");
  const auto end = [](std::string_view digits, int64_t open) {
    return trim(digits).empty() ? open : parse_integer(digits);
  };
  const Dimension dimension = dots == std::string_view::npos
                                  ? Dimension(parse_integer(text))
                                  : Dimension(end(text.substr(0, dots), 0),
                                              end(text.substr(dots + 2), Dimension::unbounded));
  if (dimension.min < 0 || dimension.min > dimension.max) {
    throw Error("{} is no range of sizes", quote(text));
  }
  return dimension;
}

/// Combines two ranked shapes axis by axis from the right; the shorter one is filled up with ones.
std::optional<PartialShape> combine(const PartialShape& a, const PartialShape& b,
                                    const auto& rule) {
  const size_t rank = std::max(a.rank(), b.rank());
  Dimensions result(rank);
  for (size_t back = 1; back <= rank; ++back) {
    const auto axis = [&](const PartialShape& shape) {
      return back <= shape.rank() ? shape[shape.rank() - back] : Dimension(1);
    };
    const std::optional<Dimension> dimension = rule(axis(a), axis(b));
    if (!dimension) return std::nullopt;
    result[rank - back] = *dimension;
  }
  return result;
}

}  // namespace

PartialShape PartialShape::unknown_rank() {
  PartialShape shape;
  shape.has_rank_ = false;
  return shape;
}

PartialShape PartialShape::parse(std::string_view text) {
  std::string_view list = trim(text);
  if (list.starts_with('[') && list.ends_with(']')) list = trim(list.substr(1, list.size() - 2));
  if (list == "...") return unknown_rank();
  try {
    Dimensions dimensions;
    for (const std::string_view item : split(list, ',')) {
      dimensions.push_back(parse_dimension(item));
    }
    return dimensions;
  } catch (const Error& error) {
    throw Error("{} is not a shape: {}", quote(text), error.what());
  }
}

bool PartialShape::is_static() const {
  return has_rank_ && std::ranges::all_of(dimensions_, &Dimension::is_static);
}

Dimension PartialShape::size() const { return has_rank_ ? product(dimensions_) : Dimension(); }

Shape PartialShape::to_shape() const {
  if (!is_static()) throw Error("shape {} is not static", *this);
  Shape shape(rank());
  std::ranges::transform(dimensions_, shape.begin(), &Dimension::min);
  return shape;
}

bool PartialShape::contains(const PartialShape& other) const {
  return !has_rank_ || (other.has_rank_ &&
                        std::ranges::equal(dimensions_, other.dimensions_, &Dimension::contains));
}

Dimension product(std::span<const Dimension> dimensions) {
  return std::accumulate(dimensions.begin(), dimensions.end(), Dimension(1), std::multiplies{});
}

std::optional<PartialShape> intersect(const PartialShape& a, const PartialShape& b) {
  if (!a.has_rank() || !b.has_rank()) return a.has_rank() ? a : b;
  if (a.rank() != b.rank()) return std::nullopt;
  return combine(a, b, [](Dimension x, Dimension y) { return intersect(x, y); });
}

PartialShape hull(const PartialShape& a, const PartialShape& b) {
  if (!a.has_rank() || !b.has_rank() || a.rank() != b.rank()) return PartialShape::unknown_rank();
  PartialShape result = a;
  for (size_t axis = 0; axis < a.rank(); ++axis) result[axis] = hull(a[axis], b[axis]);
  return result;
}

std::optional<Dimension> broadcast(Dimension a, Dimension b) {
  if (a.contains(1) && b.contains(1)) return hull(a, b);
  if (a.contains(1)) return b;
  if (b.contains(1)) return a;
  return intersect(a, b);
}

std::optional<PartialShape> broadcast(const PartialShape& a, const PartialShape& b) {
  if (!a.has_rank() || !b.has_rank()) return PartialShape::unknown_rank();
  return combine(a, b, [](Dimension x, Dimension y) { return broadcast(x, y); });
}

std::string to_string(const PartialShape& shape) {
  if (!shape.has_rank()) return "[...]";
  std::vector<std::string> items;
  for (const Dimension dimension : shape.dimensions()) items.push_back(to_string(dimension));
  return fmt::format("[{}]", join(items, ","));
}

}  // namespace opref
