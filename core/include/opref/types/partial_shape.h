#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "opref/reference/tensor.h"
#include "opref/types/interval.h"

namespace opref {

/// An interval for each axis, outermost first.
using Dimensions = std::vector<Dimension>;

/// A set of shapes: an interval for each axis, or nothing but "some rank".
class PartialShape {
 public:
  /// A scalar.
  PartialShape() = default;

  /// A shape of known rank, with these axes.
  /// @{
  PartialShape(std::initializer_list<Dimension> dimensions) : dimensions_(dimensions) {}
  PartialShape(Dimensions dimensions) : dimensions_(std::move(dimensions)) {}
  PartialShape(const Shape& shape) : dimensions_(shape.begin(), shape.end()) {}
  /// @}

  /// Any shape.
  static PartialShape unknown_rank();
  /// Any shape of that rank.
  static PartialShape of_rank(size_t rank) { return Dimensions(rank); }

  /// Reads "1..8,?,3" as IR writes it, with or without brackets: "" is a scalar and "..." has
  /// unknown rank. Throws `Error`.
  static PartialShape parse(std::string_view text);

  /// Whether the rank is known.
  bool has_rank() const { return has_rank_; }
  /// Whether it holds just one shape.
  bool is_static() const;

  /// The rank and the axes; both need `has_rank()`.
  /// @{
  size_t rank() const { return dimensions_.size(); }
  const Dimensions& dimensions() const { return dimensions_; }
  Dimension operator[](size_t axis) const { return dimensions_[axis]; }
  Dimension& operator[](size_t axis) { return dimensions_[axis]; }
  /// @}

  /// Whether the rank is unknown or that one.
  bool can_have_rank(size_t rank) const { return !has_rank_ || dimensions_.size() == rank; }

  /// This shape, or that many unknown dimensions if its rank is unknown.
  PartialShape or_rank(size_t rank) const { return has_rank_ ? *this : of_rank(rank); }

  /// The number of elements.
  Dimension size() const;

  /// Needs `is_static()`.
  Shape to_shape() const;

  /// Whether every shape of `other` is one of these.
  bool contains(const PartialShape& other) const;

  /// Whether both hold the same shapes.
  friend bool operator==(const PartialShape&, const PartialShape&) = default;

 private:
  Dimensions dimensions_;
  bool has_rank_ = true;
};

/// The product of the dimensions.
Dimension product(std::span<const Dimension> dimensions);

/// The shapes in both, if there are any.
std::optional<PartialShape> intersect(const PartialShape& a, const PartialShape& b);

/// The least partial shape that holds both.
PartialShape hull(const PartialShape& a, const PartialShape& b);

/// What NumPy's broadcasting can make of them, if anything.
/// @{
std::optional<Dimension> broadcast(Dimension a, Dimension b);
std::optional<PartialShape> broadcast(const PartialShape& a, const PartialShape& b);
/// @}

/// Writes "[1..8,?,3]" or "[...]".
std::string to_string(const PartialShape& shape);

}  // namespace opref

template <>
struct fmt::formatter<opref::PartialShape> : opref::ToStringFormatter {};
