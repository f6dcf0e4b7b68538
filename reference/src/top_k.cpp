#include "opref/reference/convert.h"
#include "opref/reference/gather.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "opref/reference/sorting.h"  // IWYU pragma: associated
#include "src/blocks.h"
#include "src/order.h"

namespace opref::reference {
namespace {

/// Up to this many, the best entries are kept in order as they come.
constexpr int64_t most_inserted = 24;
constexpr double nanoseconds_per_element = 2;

/// Finds the `k` least keys of one line after another. Once it has `k`, most keys meet only one
/// comparison, with the worst of those.
class Selector {
 public:
  explicit Selector(int64_t k) : k_(k) {}

  void offer(uint64_t key, int64_t index) {
    if (key < bar_ || index < k_) admit({key, index});
  }

  /// Writes the line's result, and starts the next line.
  void finish(bool by_index, int64_t* indices) {
    if (k_ > most_inserted) {
      prune();
      if (!by_index) sort_entries(best_);
    }
    std::ranges::transform(best_, indices, &Entry::index);
    if (by_index && k_ <= most_inserted) std::sort(indices, indices + k_);
    best_.clear();
    bar_ = ~uint64_t{0};
  }

 private:
  void admit(Entry entry) {
    if (k_ > most_inserted) {
      best_.push_back(entry);
      if (std::ssize(best_) == 3 * k_) prune();
      return;
    }
    if (std::ssize(best_) < k_) best_.emplace_back();
    size_t place = best_.size() - 1;
    for (; place > 0 && entry.key < best_[place - 1].key; --place) best_[place] = best_[place - 1];
    best_[place] = entry;
    bar_ = best_.back().key;
  }

  /// Keeps the best `k`, in the order of their indices.
  void prune() {
    if (std::ssize(best_) == k_) return;
    spare_ = best_;
    std::nth_element(spare_.begin(), spare_.begin() + k_ - 1, spare_.end());
    const Entry last = spare_[k_ - 1];
    std::erase_if(best_, [&](const Entry& entry) { return last < entry; });
    bar_ = last.key;
  }

  int64_t k_;
  uint64_t bar_ = ~uint64_t{0};
  std::vector<Entry> best_;
  std::vector<Entry> spare_;
};

/// The i64 indices of the best `k` along the last of three axes.
Tensor best_of_rows(const Tensor& rows, int64_t k, Ranking ranking) {
  const int64_t length = rows.shape()[2];
  Tensor indices(ElementType::i64, {rows.shape()[0], rows.shape()[1], k});
  const uint64_t flip = ranking.greatest ? ~uint64_t{0} : 0;
  const auto select = [&](int64_t begin, int64_t end) {
    Selector selector(k);
    int64_t* next = indices.data<int64_t>() + begin * k;
    int64_t index = 0;
    for_each_block(begin * length, end * length, [&](int64_t first, int64_t count) {
      Block<uint64_t> keys;
      load_keys(rows, first, count, keys.data());
      for (int64_t done = 0; done < count;) {
        const int64_t size = std::min(count - done, length - index);
        for (int64_t i = 0, at = index; i < size; ++i) {
          selector.offer(keys[done + i] ^ flip, at + i);
        }
        done += size;
        index += size;
        if (index < length) break;
        selector.finish(ranking.by_index, next);
        next += k;
        index = 0;
      }
    });
  };
  parallel_for(rows.extent(0, 2), nanoseconds_per_element * static_cast<double>(length), select);
  return indices;
}

/// Exchanges the last two of three axes.
Tensor swapped(const Tensor& x) {
  const Shape shape{x.shape()[0], x.shape()[2], x.shape()[1]};
  if (shape[1] == 1 || shape[2] == 1) return x.reshaped(shape);
  Tensor result(x.type(), shape);
  transpose(x, std::array<int64_t, 3>{0, 2, 1}, result);
  return result;
}

}  // namespace

void top_k(const Tensor& data, size_t axis, Ranking ranking, Tensor& values, Tensor& indices) {
  if (values.size() == 0) return;
  const Shape lines{data.extent(0, axis), data.shape()[axis], data.extent(axis + 1, data.rank())};
  const Tensor best = best_of_rows(swapped(data.reshaped(lines)), values.shape()[axis], ranking);
  const Tensor found = swapped(best).reshaped(values.shape());
  gather_elements(data, found, axis, values);
  convert(found, indices);
}

}  // namespace opref::reference
