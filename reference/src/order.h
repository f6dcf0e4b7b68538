#pragma once

#include <compare>
#include <limits>
#include <span>

#include "opref/reference/tensor.h"

/// @file
/// Elements in forms that compare exactly, whatever their type.

namespace opref::reference {

static_assert(std::numeric_limits<long double>::digits >= 64, "it must hold every integer");

/// Whether double holds each value of the type.
constexpr bool fits_double(ElementType type) { return is_real(type) || traits(type).bits < 64; }

/// Reads elements as unsigned keys in the order of sorting.h. The keys of all types that fit double
/// compare with each other.
void load_keys(const Tensor& tensor, int64_t first, int64_t count, uint64_t* keys);

/// Reads elements without loss.
void load_exactly(const Tensor& tensor, int64_t first, int64_t count, long double* values);

/// A key and where it came from.
struct Entry {
  uint64_t key;
  int64_t index;

  friend auto operator<=>(const Entry&, const Entry&) = default;
};

/// Sorts entries that come in the order of their indices.
void sort_entries(std::span<Entry> entries);

}  // namespace opref::reference
