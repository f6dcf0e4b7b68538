#include "src/product_rounding.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "src/blocks.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

/// Below this sum of absolute terms, in units of their common grain, no addition rounds. It is
/// 2^53 less a margin for the error of the bound itself.
constexpr double exact_limit = 0x1p52;

/// The value of the lowest set bit of a finite, non-zero double.
double lowest_bit(double value) {
  const auto bits = std::bit_cast<uint64_t>(std::abs(value));
  const bool power_of_two = bits << 12 == 0;
  return std::abs(value) - (power_of_two ? 0 : std::bit_cast<double>(bits & (bits - 1)));
}

template <Wide T>
void load_products(const Product& product, int64_t row, int64_t column, int64_t first,
                   int64_t count, T* terms) {
  Block<T> other;
  product.left.load_terms(row, first, count, terms);
  product.right.load_terms(column, first, count, other.data());
  for (int64_t k = 0; k < count; ++k) terms[k] *= other[k];
}

uint64_t wrapping_sum(const Product& product, int64_t row, int64_t column) {
  uint64_t sum = 0;
  for_each_block(0, product.terms, [&](int64_t first, int64_t count) {
    Block<uint64_t> terms;
    load_products(product, row, column, first, count, terms.data());
    for (int64_t k = 0; k < count; ++k) sum += terms[k];
  });
  return sum;
}

}  // namespace

// The four further roundings cover the bound's own arithmetic and that of the test.
ProductRounder::ProductRounder(const Product& product, int64_t additions)
    : product_(&product), error_(static_cast<double>(additions + 4) * 1.001 * unit_roundoff) {}

const ProductRounder::LineFacts& ProductRounder::facts(const Factor& factor, int64_t line,
                                                       LineFacts& cached) const {
  if (cached.grain != 0) return cached;
  cached.grain = 0x1p200;
  for_each_block(0, product_->terms, [&](int64_t first, int64_t count) {
    Block<double> terms;
    factor.load_terms(line, first, count, terms.data());
    for (int64_t k = 0; k < count; ++k) {
      cached.grain = std::min(cached.grain, terms[k] != 0 ? lowest_bit(terms[k]) : 0x1p200);
    }
    for (int64_t k = 0; first == 0 && k < std::min<int64_t>(count, 64); ++k) {
      cached.signs |= uint64_t{std::signbit(terms[k])} << k;
    }
  });
  return cached;
}

bool ProductRounder::is_exact(const SumRun& run, int64_t index) {
  if (fact_row_ != run.row) row_facts_ = {};
  if (fact_column_ != run.column) column_facts_.assign(run.count, {});
  fact_row_ = run.row;
  fact_column_ = run.column;
  const LineFacts& row = facts(product_->left, run.row, row_facts_);
  const LineFacts& column = facts(product_->right, run.column + index, column_facts_[index]);

  // Sums start at +0, so a zero has the right sign unless every term is negative.
  const bool all_negative =
      std::popcount(row.signs ^ column.signs) == std::min<int64_t>(product_->terms, 64);
  if (run.sums[index] == 0 && all_negative) return false;
  return run.weight * run.magnitudes[index] < exact_limit * row.grain * column.grain;
}

double ProductRounder::settled(int64_t row, int64_t column) const {
  const auto source = [&](int64_t first, int64_t count, double* terms) {
    load_products(*product_, row, column, first, count, terms);
  };
  return settled_sum(product_->terms, source, product_->out->type());
}

void ProductRounder::store_integers(const SumRun& run) const {
  Block<uint64_t> results;
  for (int64_t j = 0; j < run.count; ++j) {
    const bool exact = run.weight * run.magnitudes[j] < exact_limit;
    results[j] = exact ? static_cast<int64_t>(run.sums[j])
                       : wrapping_sum(*product_, run.row, run.column + j);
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
  // Facts cost as much as a retry, and pay only where many sums share them.
  if (found > 1) {
    const auto proven =
        std::ranges::remove_if(doubtful, [&](int32_t j) { return is_exact(run, j); });
    doubtful = doubtful.first(doubtful.size() - proven.size());
  }
  if (std::ssize(doubtful) > patience) return false;
  for (const int32_t j : doubtful) run.sums[j] = settled(run.row, run.column + j);
  opref::store(run.sums, run.count, *product_->out, product_->locate(run.row, run.column));
  return true;
}

}  // namespace opref::reference
