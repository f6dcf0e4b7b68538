#pragma once

#include <initializer_list>
#include <string_view>

#include "src/ops/axes.h"

namespace opref {

/// The shape of the first operand, given that the lists after it, called `names`, each have an
/// entry for each of its axes. Requires that they do.
inline PartialShape shape_with_lists(Operands in, std::initializer_list<std::string_view> names,
                                     std::string_view constraint) {
  const PartialShape& data = in[0].shape();
  Dimension rank = data.has_rank() ? std::ssize(data.dimensions()) : Dimension(0, max_rank);
  size_t input = 1;
  for (const std::string_view name : names) {
    const Dimension length = list_length(in[input++], name, constraint);
    rank = require(intersect(rank, length), constraint, "{} has {} entries for {} axes", name,
                   length, rank);
  }
  return rank.is_static() ? data.or_rank(rank.min) : data;
}

}  // namespace opref
