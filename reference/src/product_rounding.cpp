#include "src/product_rounding.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "src/blocks.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

/// Below this sum of absolute terms, in units of their common grain, no addition rounds. It is
/// 2^53 less a margin for the error of the bound itself.
constexpr double exact_limit = 0x1p52;

/// The grain of a line of zeros: above every f32 value.
constexpr double coarsest_grain = 0x1p200;

/// The value of the lowest set bit of a finite, non-zero double.
double lowest_bit(double value) {
  const auto bits = std::bit_cast<uint64_t>(std::abs(value));
  const bool power_of_two = bits << 12 == 0;
  return std::abs(value) - (power_of_two ? 0 : std::bit_cast<double>(bits & (bits - 1)));
}

}  // namespace

// The four further roundings cover the bound's own arithmetic and that of the test.
ProductRounder::ProductRounder(const Product& product, int64_t additions)
    : product_(&product), error_(static_cast<double>(additions + 4) * 1.001 * unit_roundoff) {}

void ProductRounder::Line::study() {
  if (grain != 0) return;
  grain = coarsest_grain;
  signs.resize(ceil_div(std::ssize(reals), 64));
  for (size_t k = 0; k < reals.size(); ++k) {
    grain = std::min(grain, reals[k] != 0 ? lowest_bit(reals[k]) : coarsest_grain);
    signs[k / 64] |= std::bit_cast<uint64_t>(reals[k]) >> 63 << k % 64;
  }
}

ProductRounder::Line& ProductRounder::line(const Factor& factor, int64_t index,
                                           Line& cached) const {
  const auto read = [&](auto& terms) {
    if (!terms.empty()) return;
    terms.resize(product_->terms);
    factor.load_terms(index, 0, product_->terms, terms.data());
  };
  if (is_integer(product_->out->type())) {
    read(cached.integers);
  } else {
    read(cached.reals);
  }
  return cached;
}

ProductRounder::Line& ProductRounder::row_of(const SumRun& run) {
  if (std::exchange(row_index_, run.row) != run.row) row_ = {};
  return line(product_->left, run.row, row_);
}

ProductRounder::Line& ProductRounder::column_of(const SumRun& run, int64_t index) {
  columns_.resize(run.count);
  return line(product_->right, run.column + index, columns_[index]);
}

bool ProductRounder::prove_exact(const SumRun& run, int64_t index) {
  Line& row = row_of(run);
  Line& column = column_of(run, index);
  row.study();
  column.study();
  if (run.weight * run.magnitudes[index] >= exact_limit * row.grain * column.grain) return false;
  if (run.sums[index] != 0) return true;

  // Sums start at +0, which is wrong only if every term is negative.
  bool all_negative = true;
  for (size_t word = 0; all_negative && word < row.signs.size(); ++word) {
    const auto terms = std::min<size_t>(product_->terms - 64 * word, 64);
    all_negative = (row.signs[word] ^ column.signs[word]) == ~uint64_t{0} >> (64 - terms);
  }
  if (all_negative) run.sums[index] = -0.0;
  return true;
}

double ProductRounder::settled(const SumRun& run, int64_t index) {
  const double* row = row_of(run).reals.data();
  const double* column = column_of(run, index).reals.data();
  const auto source = [=](int64_t first, int64_t count, double* __restrict terms) {
    for (int64_t k = 0; k < count; ++k) terms[k] = row[first + k] * column[first + k];
  };
  return settled_sum(product_->terms, source, product_->out->type());
}

void ProductRounder::store_integers(const SumRun& run) {
  Block<uint64_t> results;
  for (int64_t j = 0; j < run.count; ++j) {
    if (run.weight * run.magnitudes[j] < exact_limit) {
      results[j] = static_cast<int64_t>(run.sums[j]);
      continue;
    }
    const std::vector<uint64_t>& row = row_of(run).integers;
    results[j] = std::transform_reduce(row.begin(), row.end(), column_of(run, j).integers.begin(),
                                       uint64_t{0});
  }
  opref::store(results.data(), run.count, *product_->out, product_->locate(run.row, run.column));
}

bool ProductRounder::try_store(const SumRun& run, int64_t patience) {
  const ElementType type = product_->out->type();
  if (is_integer(type)) {
    store_integers(run);
    return true;
  }

  Block<int32_t> undecided;
  const int64_t found = find_undecided(type, run.sums, run.magnitudes, error_ * run.weight,
                                       run.count, undecided.data());
  std::span doubtful = std::span(undecided).first(found);
  // A proof costs as much as a retry, and pays only where many sums share its lines.
  if (found > 1) {
    const auto proven =
        std::ranges::remove_if(doubtful, [&](int32_t j) { return prove_exact(run, j); });
    doubtful = doubtful.first(doubtful.size() - proven.size());
  }
  if (std::ssize(doubtful) > patience) return false;
  for (const int32_t j : doubtful) run.sums[j] = settled(run, j);
  opref::store(run.sums, run.count, *product_->out, product_->locate(run.row, run.column));
  return true;
}

}  // namespace opref::reference
