#pragma once

#include <span>
#include <vector>

#include "src/reducer.h"

/// @file
/// Combines rows that indices choose, for scatters, segments and bags of embeddings. A *row* is
/// `length` adjacent elements of a tensor, or just one.

namespace opref::reference {

/// Which rows of a source make up each of some rows of a result.
struct RowGroups {
  std::vector<int64_t> targets;    ///< The result's row for each group; no two are the same.
  std::vector<int64_t> firsts{0};  ///< Group g is `rows[firsts[g]]` up to `rows[firsts[g + 1]]`.
  std::vector<int64_t> rows;       ///< A row may occur many times.

  int64_t size() const { return std::ssize(targets); }
  std::span<const int64_t> operator[](int64_t group) const {
    return std::span(rows).subspan(firsts[group], firsts[group + 1] - firsts[group]);
  }
};

/// Sends row `first_row + i` to `targets[i]`, or nowhere if that is negative. Targets rise from
/// group to group, and rows within each.
RowGroups group_rows(std::span<const int64_t> targets, int64_t first_row = 0);

/// Writes each group's row of `out` with a finisher of totals.h, on several threads, and leaves the
/// others alone. The terms are the group's rows of `source`, after the target's own row of
/// `initial` if that is a tensor. The order of the steps does not depend on the threads.
void combine_rows(const Tensor& source, int64_t length, const RowGroups& groups,
                  const Tensor& initial, Finisher finish, Tensor& out);

}  // namespace opref::reference
