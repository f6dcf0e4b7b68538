#include <algorithm>

#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "opref/reference/sorting.h"  // IWYU pragma: associated
#include "src/memory.h"
#include "src/order.h"

namespace opref::reference {
namespace {

/// Sorts rows of `width` items, and gives equal rows the same key.
template <class Item>
void sort_rows(const Item* items, int64_t width, std::span<Entry> entries) {
  const auto is_before = [&](const Entry& a, const Entry& b) {
    const Item* x = items + a.index * width;
    const Item* y = items + b.index * width;
    return std::lexicographical_compare(x, x + width, y, y + width);
  };
  std::ranges::stable_sort(entries, is_before);
  for (size_t i = 1; i < entries.size(); ++i) {
    entries[i].key = entries[i - 1].key + (is_before(entries[i - 1], entries[i]) ? 1 : 0);
  }
}

/// Fills in an entry for each slice, and sorts them.
void sort_slices(const Tensor& data, size_t axis, std::span<Entry> entries) {
  const int64_t count = std::ssize(entries);
  const int64_t outer = data.extent(0, axis);
  const int64_t inner = data.extent(axis + 1, data.rank());
  for (int64_t i = 0; i < count; ++i) entries[i] = {0, i};
  if (data.size() == 0) return;

  Tensor rows = data;
  if (outer > 1) {
    rows = Tensor(data.type(), {count, outer, inner});
    transpose(data.reshaped({outer, count, inner}), std::array<int64_t, 3>{1, 0, 2}, rows);
  }
  if (data.type() == ElementType::string) {
    return sort_rows(rows.data<std::string>(), outer * inner, entries);
  }
  const Scratch<uint64_t> keys(rows.size());
  parallel_for(rows.size(), 1, [&](int64_t begin, int64_t end) {
    load_keys(rows, begin, end - begin, &keys[begin]);
  });
  if (outer * inner > 1) return sort_rows(keys.data(), outer * inner, entries);
  for (Entry& entry : entries) entry.key = keys[entry.index];
  sort_entries(entries);
}

/// Renumbers the groups by their first slices.
void order_by_appearance(Groups& groups) {
  auto* membership = groups.membership.data<int64_t>();
  auto* counts = groups.counts.data<int64_t>();
  std::vector<int64_t> numbers(groups.counts.size(), -1);
  std::fill_n(counts, numbers.size(), 0);
  for (int64_t i = 0, next = 0; i < groups.membership.size(); ++i) {
    int64_t& number = numbers[membership[i]];
    if (number < 0) {
      number = next++;
      groups.firsts.data<int64_t>()[number] = i;
    }
    membership[i] = number;
    ++counts[number];
  }
}

}  // namespace

Groups group_slices(const Tensor& data, size_t axis, bool sorted) {
  const int64_t slices = data.shape()[axis];
  const Scratch<Entry> entries(slices);
  sort_slices(data, axis, std::span(entries.data(), slices));
  const auto is_first = [&](int64_t i) { return i == 0 || entries[i].key != entries[i - 1].key; };
  int64_t count = 0;
  for (int64_t i = 0; i < slices; ++i) count += is_first(i) ? 1 : 0;

  Groups groups{Tensor(ElementType::i64, {count}), Tensor(ElementType::i64, {slices}),
                Tensor(ElementType::i64, {count})};
  auto* counts = groups.counts.data<int64_t>();
  for (int64_t i = 0, group = -1; i < slices; ++i) {
    if (is_first(i)) {
      groups.firsts.data<int64_t>()[++group] = entries[i].index;
      counts[group] = 0;
    }
    groups.membership.data<int64_t>()[entries[i].index] = group;
    ++counts[group];
  }
  if (!sorted) order_by_appearance(groups);
  return groups;
}

}  // namespace opref::reference
