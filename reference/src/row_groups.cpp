#include "src/row_groups.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "opref/reference/parallel.h"
#include "src/copier.h"

namespace opref::reference {
namespace {

/// Counting pays unless the targets span this many times more rows than there are.
constexpr int64_t sparse_span = 16;
/// A group with rows this long, or with this many, is worth a fold of its own.
constexpr int64_t long_row = 128;
constexpr int64_t many_rows = 256;
constexpr int64_t results_in_a_task = 16 << 10;

RowGroups group_by_sorting(std::span<const int64_t> targets, int64_t first_row) {
  std::vector<std::pair<int64_t, int64_t>> pairs;
  for (int64_t i = 0; i < std::ssize(targets); ++i) {
    if (targets[i] >= 0) pairs.emplace_back(targets[i], first_row + i);
  }
  std::ranges::sort(pairs);
  RowGroups groups;
  for (size_t i = 0; i < pairs.size(); ++i) {
    groups.rows.push_back(pairs[i].second);
    if (i + 1 < pairs.size() && pairs[i + 1].first == pairs[i].first) continue;
    groups.targets.push_back(pairs[i].first);
    groups.firsts.push_back(std::ssize(groups.rows));
  }
  return groups;
}

RowGroups group_by_counting(std::span<const int64_t> targets, int64_t first_row, int64_t least,
                            int64_t span) {
  std::vector<int64_t> next(span);
  for (const int64_t target : targets) {
    if (target >= 0) ++next[target - least];
  }
  RowGroups groups;
  groups.targets.resize(std::min(span, std::ssize(targets)));
  groups.firsts.resize(groups.targets.size() + 1);
  int64_t found = 0;
  int64_t total = 0;
  // An empty group is written too, and then overwritten: a branch here would be a guess.
  for (int64_t i = 0; i < span; ++i) {
    const int64_t count = std::exchange(next[i], total);
    total += count;
    groups.targets[found] = least + i;
    groups.firsts[found + 1] = total;
    found += count > 0 ? 1 : 0;
  }
  groups.targets.resize(found);
  groups.firsts.resize(found + 1);
  groups.rows.resize(total);
  for (int64_t i = 0; i < std::ssize(targets); ++i) {
    if (targets[i] >= 0) groups.rows[next[targets[i] - least]++] = first_row + i;
  }
  return groups;
}

class Combiner {
 public:
  Combiner(const Tensor& source, int64_t length, const RowGroups& groups, const Tensor& initial,
           Finisher finish, Tensor& out)
      : source_(source),
        length_(length),
        groups_(groups),
        initial_(initial),
        finish_(finish),
        out_(out) {}

  /// Small groups of one size share a fold.
  void combine(int64_t first, int64_t count) const {
    std::vector<int64_t> sizes(count, -1);
    for (int64_t i = 0; i < count; ++i) {
      const int64_t size = std::ssize(groups_[first + i]);
      if (length_ < long_row && size < many_rows) {
        sizes[i] = size;
      } else {
        combine_alone(first + i);
      }
    }
    const RowGroups by_size = group_rows(sizes, first);
    for (int64_t i = 0; i < by_size.size(); ++i) {
      for_each_block(0, std::ssize(by_size[i]), block_size / length_,
                     [&](int64_t done, int64_t size) {
                       combine_alike(by_size[i].subspan(done, size), 0, length_);
                     });
    }
  }

 private:
  void combine_alone(int64_t group) const {
    const std::span<const int64_t> rows = groups_[group];
    const auto list_starts = [&](int64_t first, int64_t count, int64_t* starts) {
      for (int64_t i = 0; i < count; ++i) starts[i] = rows[first + i] * length_;
    };
    const auto combine_blocks = [&](int64_t begin, int64_t end) {
      for (int64_t column = begin * block_size; column < end * block_size; column += block_size) {
        const int64_t width = std::min(block_size, length_ - column);
        if (initial_) {
          combine_alike({&group, 1}, column, width);
        } else {
          finish_({&source_, column, width, std::ssize(rows), 1, list_starts}, out_,
                  groups_.targets[group] * length_ + column);
        }
      }
    };
    parallel_for_coarse(ceil_div(length_, block_size),
                        0.5 * block_size * static_cast<double>(rows.size()), combine_blocks);
  }

  /// Copies `width` columns of groups of one size side by side, with one line for each term.
  void combine_alike(std::span<const int64_t> members, int64_t column, int64_t width) const {
    const int64_t results = std::ssize(members) * width;
    const int64_t size = std::ssize(groups_[members[0]]);
    const int64_t lead = initial_ ? 1 : 0;
    Block<int64_t> targets;
    Block<int64_t> starts;
    for (size_t i = 0; i < members.size(); ++i) {
      targets[i] = groups_.targets[members[i]] * length_ + column;
    }
    Tensor lines(source_.type(), {(lead + size) * results});
    if (initial_) copy_runs(initial_, 0, std::span(targets).first(members.size()), width, lines, 0);
    for_each_block(0, size, block_size / std::ssize(members), [&](int64_t first, int64_t count) {
      size_t listed = 0;
      for (int64_t k = first; k < first + count; ++k) {
        for (const int64_t group : members) {
          starts[listed++] = groups_.rows[groups_.firsts[group] + k] * length_;
        }
      }
      copy_runs(source_, column, std::span(starts).first(listed), width, lines,
                (lead + first) * results);
    });

    const auto list_lines = [&](int64_t first, int64_t count, int64_t* line_starts) {
      for (int64_t i = 0; i < count; ++i) line_starts[i] = (first + i) * results;
    };
    const Terms terms{&lines, 0, results, lead + size, 1, list_lines};
    if (members.size() == 1) return finish_(terms, out_, targets[0]);
    Tensor finished(out_.type(), {results});
    finish_(terms, finished, 0);
    place_runs(finished, 0, std::span(targets).first(members.size()), width, out_);
  }

  const Tensor& source_;
  int64_t length_;
  const RowGroups& groups_;
  const Tensor& initial_;
  Finisher finish_;
  Tensor& out_;
};

}  // namespace

RowGroups group_rows(std::span<const int64_t> targets, int64_t first_row) {
  uint64_t lowest = std::numeric_limits<uint64_t>::max();  // A negative target is never the least.
  int64_t highest = -1;
  for (const int64_t target : targets) {
    lowest = std::min(lowest, static_cast<uint64_t>(target));
    highest = std::max(highest, target);
  }
  if (highest < 0) return {};
  const auto least = static_cast<int64_t>(lowest);
  if ((highest - least) / sparse_span > std::ssize(targets)) {
    return group_by_sorting(targets, first_row);
  }
  return group_by_counting(targets, first_row, least, highest - least + 1);
}

void combine_rows(const Tensor& source, int64_t length, const RowGroups& groups,
                  const Tensor& initial, Finisher finish, Tensor& out) {
  if (length == 0 || groups.size() == 0) return;
  const Combiner combiner(source, length, groups, initial, finish, out);
  const int64_t per_task = ceil_div(results_in_a_task, length);
  const int64_t tasks = ceil_div(groups.size(), per_task);
  const double cost = static_cast<double>(groups.rows.size() + groups.targets.size()) *
                      (2 + 0.3 * static_cast<double>(length));
  parallel_for_coarse(tasks, cost / static_cast<double>(tasks), [&](int64_t begin, int64_t end) {
    for_each_block(begin * per_task, std::min(end * per_task, groups.size()), per_task,
                   [&](int64_t first, int64_t count) { combiner.combine(first, count); });
  });
}

}  // namespace opref::reference
