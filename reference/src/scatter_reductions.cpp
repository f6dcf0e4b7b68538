#include "src/scatter_reductions.h"

#include <bit>
#include <cmath>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "simd/compensated.h"
#include "simd/folds.h"
#include "simd/slices.h"
#include "src/copier.h"
#include "src/memory.h"
#include "src/precise.h"
#include "src/rounding.h"
#include "src/row_groups.h"
#include "src/totals.h"

namespace opref::reference {
namespace {

__extension__ using Int128 = __int128;

/// A running result for each element pays unless they outnumber the updates by this factor.
constexpr int64_t sparse_ratio = 8;

/// Unlike `store_means`, this rounds an integer mean down.
void store_floored_means(const Terms& terms, Tensor& out, int64_t first) {
  const int64_t count = terms.per_result();
  if (!is_signed(out.type())) {
    Block<double> counts;
    std::fill_n(counts.data(), terms.results, static_cast<double>(count));
    return store_means(terms, counts.data(), out, first);
  }
  Folded<uint64_t> sums;
  fold(simd::fold_loops().signed_sum, terms, sums);
  for (int64_t i = 0; i < terms.results; ++i) {
    const Int128 sum = (Int128{static_cast<int64_t>(sums.notes[i])} << 64) + sums.values[i];
    sums.values[i] = static_cast<uint64_t>((sum < 0 ? sum - (count - 1) : sum) / count);
  }
  store(sums.values.data(), terms.results, out, first);
}

Precise precise_product(const Terms& terms, int64_t result, int64_t first, int64_t count) {
  if (count > 1) {
    return precise_product(terms, result, first, count / 2) *
           precise_product(terms, result, first + count / 2, count - count / 2);
  }
  double factor = 0;
  terms.load(result, first, 1, &factor);
  return factor;
}

/// Unlike `store_products`, this rounds correctly.
void store_rounded_products(const Terms& terms, Tensor& out, int64_t first) {
  const ElementType type = out.type();
  const int64_t count = terms.per_result();
  const bool is_exact = count * traits(type).precision <= traits(ElementType::f64).precision;
  if (!is_real(type) || is_exact) return store_products(terms, out, first);

  Tensor wide(ElementType::f64, {terms.results});
  store_products(terms, wide, 0);
  auto* products = wide.data<double>();
  Block<int32_t> undecided;
  const int64_t found =
      find_undecided(type, products, products, 2 * static_cast<double>(count) * unit_roundoff,
                     terms.results, undecided.data());
  for (const int32_t i : std::span(undecided).first(found)) {
    products[i] = settle(type, 128, [&] { return precise_product(terms, i, 0, count); });
  }
  store(products, terms.results, out, first);
}

auto finisher_of(Combine how) {
  switch (how) {
    case Combine::prod: return &store_rounded_products;
    case Combine::min: return &store_minima;
    case Combine::max: return &store_maxima;
    case Combine::mean: return &store_floored_means;
    default: return &store_sums;
  }
}

/// Sums and extremes of single floats, made as the updates come: that is much quicker than grouping
/// them first.
class RunningResults {
 public:
  RunningResults(const Tensor& data, const Share& share)
      : data_(data),
        origin_(share.first_element),
        size_(share.elements),
        values_(size_),
        lost_(size_) {
    load(data, origin_, size_, values_.data());
    std::fill_n(lost_.data(), size_, 0);
  }

  void add(const double* terms, std::span<const int64_t> targets) const {
    double* sums = values_.data();
    double* lost = lost_.data();
    for (const int64_t target : targets) {
      const int64_t i = target - origin_;
      lost[i] += std::abs(simd::CompensatedSum<double>::add_with_error(sums[i], *terms++));
    }
  }

  /// Each order of the operands keeps another of two zeros, so their bits together give its sign.
  template <bool greatest>
  void pick(const double* terms, std::span<const int64_t> targets) const {
    const auto bits = [](double a, double b) {
      return std::bit_cast<uint64_t>(greatest ? std::max(a, b) : std::min(a, b));
    };
    for (const int64_t target : targets) {
      double& value = values_[target - origin_];
      const double term = *terms++;
      if (std::isunordered(value, term)) [[unlikely]] {
        value = lost_[target - origin_] = value + term;
        continue;
      }
      const uint64_t first = bits(value, term);
      const uint64_t second = bits(term, value);
      value = std::bit_cast<double>(greatest ? first & second : first | second);
    }
  }

  /// Returns whether all the results round as the exact ones do.
  bool store_in(Tensor& out) const {
    bool is_settled = true;
    for_each_block(0, size_, [&](int64_t first, int64_t count) {
      Block<int32_t> undecided;
      const int64_t found =
          find_undecided(out.type(), &values_[first], &lost_[first], 2, count, undecided.data());
      store(&values_[first], count, out, origin_ + first);
      if (!simd::slice_loops().all_finite(&values_[first], count)) {
        restore_nans(first, count, out);
      }
      for (const int32_t i : std::span(undecided).first(found)) lost_[first + i] = in_doubt;
      is_settled = is_settled && found == 0;
    });
    return is_settled;
  }

  /// After `store_in`: whether that element must be redone.
  bool is_in_doubt(int64_t target) const { return lost_[target - origin_] == in_doubt; }

 private:
  static constexpr double in_doubt = -1;

  /// A NaN that has lost nothing has met no update, so it keeps its bits.
  void restore_nans(int64_t first, int64_t count, Tensor& out) const {
    for (int64_t i = first; i < first + count; ++i) {
      const int64_t place = origin_ + i;
      if (std::isnan(values_[i]) && lost_[i] == 0) copy_runs(data_, 0, {&place, 1}, 1, out, place);
    }
  }

  const Tensor& data_;
  int64_t origin_;
  int64_t size_;
  Scratch<double> values_;
  Scratch<double> lost_;
};

/// Null if the combination has none.
decltype(&RunningResults::add) running_step(Combine how) {
  if (how == Combine::max) return &RunningResults::pick<true>;
  if (how == Combine::min) return &RunningResults::pick<false>;
  return how == Combine::sum ? &RunningResults::add : nullptr;
}

template <Wide T>
void negate(const Tensor& x, int64_t first, int64_t count, Tensor& out) {
  Block<T> values;
  load(x, first, count, values.data());
  for (T& value : std::span(values).first(count)) value = -value;
  store(values.data(), count, out, first);
}

}  // namespace

void reduce_updates(const Tensor& data, const Tensor& updates, int64_t length, RowTargets targets,
                    const Share& share, Combination combination, Tensor& out) {
  const auto regroup = [&](const auto& is_wanted) {
    const Scratch<int64_t> memory(share.rows);
    const std::span<int64_t> rows(memory.data(), share.rows);
    targets(share.first_row, rows);
    for (int64_t& row : rows) row = is_wanted(row) ? row : -1;
    combine_rows(updates, length, group_rows(rows, share.first_row),
                 combination.uses_data ? data : Tensor(), finisher_of(combination.how), out);
  };
  const auto step = running_step(combination.how);
  const bool can_run = step != nullptr && combination.uses_data && length == 1 &&
                       is_real(data.type()) && share.elements <= sparse_ratio * share.rows;
  if (!can_run) return regroup([](int64_t /*row*/) { return true; });

  const RunningResults results(data, share);
  for_each_block(share.first_row, share.first_row + share.rows, [&](int64_t first, int64_t count) {
    Block<int64_t> places;
    Block<double> terms;
    targets(first, std::span(places).first(count));
    load(updates, first, count, terms.data());
    (results.*step)(terms.data(), std::span(places).first(count));
  });
  if (!results.store_in(out)) regroup([&](int64_t row) { return results.is_in_doubt(row); });
}

Tensor negated(const Tensor& updates) {
  Tensor result(updates.type(), updates.shape());
  const auto step = is_real(updates.type()) ? negate<double> : negate<uint64_t>;
  parallel_for(updates.size(), 0.5, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end,
                   [&](int64_t first, int64_t count) { step(updates, first, count, result); });
  });
  return result;
}

}  // namespace opref::reference
