#include "src/order.h"

#include <bit>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "opref/reference/sorting.h"
#include "src/blocks.h"
#include "src/memory.h"

namespace opref::reference {
namespace {

constexpr uint64_t sign_bit = uint64_t{1} << 63;
constexpr int64_t least_radix_sorted = 256;

/// A negative number is negated, not complemented: that joins the zeros, and leaves the unused low
/// bits of a narrow type at zero for the radix sort to skip.
uint64_t key_of(double value) {
  constexpr uint64_t infinity = uint64_t{0x7ff} << 52;
  constexpr uint64_t nan_key = uint64_t{0xfff8} << 48;
  const auto bits = std::bit_cast<uint64_t>(value);
  const uint64_t size = bits & ~sign_bit;
  const uint64_t sign = 0 - (bits >> 63);
  return size > infinity ? nan_key : sign_bit + ((size ^ sign) - sign);
}

}  // namespace

void load_keys(const Tensor& tensor, int64_t first, int64_t count, uint64_t* keys) {
  if (!fits_double(tensor.type())) {
    const uint64_t offset = is_signed(tensor.type()) ? sign_bit : 0;
    const uint64_t* words = tensor.data<uint64_t>() + first;
    std::transform(words, words + count, keys, [&](uint64_t word) { return word + offset; });
    return;
  }
  for_each_block(0, count, [&](int64_t done, int64_t size) {
    Block<double> values;
    load(tensor, first + done, size, values.data());
    for (int64_t i = 0; i < size; ++i) keys[done + i] = key_of(values[i]);
  });
}

void load_exactly(const Tensor& tensor, int64_t first, int64_t count, long double* values) {
  if (tensor.type() == ElementType::i64) {
    std::copy_n(tensor.data<int64_t>() + first, count, values);
  } else if (tensor.type() == ElementType::u64) {
    std::copy_n(tensor.data<uint64_t>() + first, count, values);
  } else {
    for_each_block(0, count, [&](int64_t done, int64_t size) {
      Block<double> wide;
      load(tensor, first + done, size, wide.data());
      std::copy_n(wide.data(), size, values + done);
    });
  }
}

std::vector<long double> exact_values(const Tensor& tensor) {
  std::vector<long double> values(tensor.size());
  load_exactly(tensor, 0, tensor.size(), values.data());
  return values;
}

void sort_entries(std::span<Entry> entries) {
  const int64_t count = std::ssize(entries);
  if (count < least_radix_sorted) {
    std::ranges::sort(entries, std::less{});
    return;
  }

  const uint64_t least = std::ranges::min(entries, {}, &Entry::key).key;
  uint64_t varying = 0;
  for (const Entry& entry : entries) varying |= entry.key - least;
  const int digit_bits = count < 8192 ? 9 : 12;
  const uint64_t mask = (uint64_t{1} << digit_bits) - 1;
  const Scratch<Entry> spare(count);
  std::span<Entry> from = entries;
  std::span<Entry> to(spare.data(), count);
  std::vector<int64_t> places;
  while (varying != 0) {
    poll_interrupt();
    const int shift = std::countr_zero(varying);
    varying &= ~(mask << shift);
    const auto digit = [&](const Entry& entry) { return ((entry.key - least) >> shift) & mask; };
    places.assign(mask + 1, 0);
    for (const Entry& entry : from) ++places[digit(entry)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), int64_t{0});
    for (const Entry& entry : from) to[places[digit(entry)]++] = entry;
    std::swap(from, to);
  }
  if (from.data() != entries.data()) std::ranges::copy(from, entries.begin());
}

}  // namespace opref::reference
