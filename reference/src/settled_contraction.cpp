// A label that only one operand has is summed before the product. A retry must not multiply such
// sums out, which would take the product of their lengths. So it condenses each to a few terms.

#include "src/settled_contraction.h"

#include <cmath>
#include <vector>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

/// A shorter sum costs less to multiply out than to condense.
constexpr int64_t least_condensed_length = 64;

/// Numbers of 24 bits with exactly the sum of these f32 values; at most 15 of them. No retry reads
/// a sum that is not finite, so that gets none.
std::vector<double> condensed(std::span<const double> values) {
  if (!std::ranges::all_of(values, [](double x) { return std::isfinite(x); })) return {};
  const int64_t length = std::ssize(values);
  std::vector<double> pieces;
  const auto remainder = [&](int64_t first, int64_t count, double* terms) {
    for (int64_t i = first; i < first + count; ++i) {
      terms[i - first] = i < length ? values[i] : -pieces[i - length];
    }
  };
  while (true) {
    const double rest = settled_sum(length + std::ssize(pieces), remainder, ElementType::f32);
    if (rest == 0) return pieces;
    const double scale = std::abs(rest) > 0x1p64 ? 0x1p64 : 1;  // The sum may overflow f32.
    pieces.push_back(round_to(ElementType::f32, rest / scale) * scale);
  }
}

/// A matrix with the same sums of rows, and few columns.
Tensor condensed_rows(const Tensor& matrix) {
  const int64_t length = matrix.shape()[1];
  if (length < least_condensed_length) return matrix;
  std::vector<std::vector<double>> rows;
  int64_t width = 1;
  for (int64_t first = 0; first < matrix.size(); first += length) {
    rows.push_back(condensed({matrix.data<double>() + first, static_cast<size_t>(length)}));
    width = std::max(width, std::ssize(rows.back()));
    poll_interrupt();
  }
  Tensor result(ElementType::f64, {std::ssize(rows), width});
  auto* next = result.data<double>();
  for (std::vector<double>& row : rows) {
    row.resize(width);
    next = std::ranges::copy(row, next).out;
  }
  return result;
}

/// The labels of an operand that nothing else has.
Labels own_labels(const Labelled& x, const Labelled& other, const Labels& output) {
  return filtered(x.labels,
                  [&](int label) { return !has(other.labels, label) && !has(output, label); });
}

/// An operand whose own labels have become one last axis of `width` adjacent terms.
struct Condensed {
  Condensed(const Contractor& contractor, const Labelled& x, const Labels& own) {
    view.labels = filtered(x.labels, [&](int label) { return !has(own, label); });
    Shape shape = contractor.shape(view.labels);
    const Shape matrix{element_count(shape), element_count(contractor.shape(own))};
    view.tensor = condensed_rows(contractor.arranged(x, joined(view.labels, own)).reshaped(matrix));
    width = view.tensor.shape()[1];
    shape.push_back(width);
    view.strides = dense_layout(shape).strides;
  }

  Labelled view;
  int64_t width;
};

/// Redoes single results.
class Retrier {
 public:
  Retrier(const Contractor& contractor, const Labelled& a, const Labelled& b, const Labels& output,
          const Labels& shared)
      : positions_(contractor.shape(output)), box_(contractor.shape(shared)) {
    const Condensed left(contractor, a, own_labels(a, b, output));
    const Condensed right(contractor, b, own_labels(b, a, output));
    a_ = {left.view.tensor, left.view.layout(output), left.view.layout(shared)};
    b_ = {right.view.tensor, right.view.layout(output), right.view.layout(shared)};
    box_.insert(box_.begin(), {left.width, right.width});
    a_.terms.strides.insert(a_.terms.strides.begin(), {1, 0});
    b_.terms.strides.insert(b_.terms.strides.begin(), {0, 1});
    collapse(box_, {&a_.terms, &b_.terms});
  }

  double settled(int64_t index, ElementType type) const {
    const double* a = a_.values.data<double>() + a_.results.locate(index, positions_);
    const double* b = b_.values.data<double>() + b_.results.locate(index, positions_);
    const auto source = [&](int64_t first, int64_t count, double* terms) {
      for (int64_t done = 0; done < count;) {
        const double* x = a + a_.terms.locate(first + done, box_);
        const double* y = b + b_.terms.locate(first + done, box_);
        const int64_t run = std::min(count - done, box_.back() - (first + done) % box_.back());
        for (int64_t k = 0; k < run; ++k) {
          terms[done++] = x[k * a_.terms.strides.back()] * y[k * b_.terms.strides.back()];
        }
      }
      poll_interrupt();
    };
    return settled_sum(element_count(box_), source, type);
  }

 private:
  struct Factors {
    Tensor values;
    Layout results;  ///< Over `positions_`.
    Layout terms;    ///< Over `box_`.
  };

  Shape positions_;
  Shape box_;
  Factors a_;
  Factors b_;
};

}  // namespace

void settle_contraction(const Contractor& contractor, const Labelled& a, const Labelled& b,
                        const Labels& output, const Tensor& magnitudes, ElementType type,
                        std::span<double> sums) {
  const Labels shared =
      filtered(a.labels, [&](int label) { return has(b.labels, label) && !has(output, label); });
  const auto length = [&](const Labels& labels) { return element_count(contractor.shape(labels)); };
  // A term passes through the additions of three sums.
  const int64_t additions =
      length(own_labels(a, b, output)) + length(own_labels(b, a, output)) + length(shared);
  const double error = static_cast<double>(additions + 4) * 1.001 * unit_roundoff;

  std::vector<int64_t> doubts;
  for_each_block(0, std::ssize(sums), [&](int64_t first, int64_t count) {
    Block<int32_t> undecided;
    const int64_t found = find_undecided(type, &sums[first], magnitudes.data<double>() + first,
                                         error, count, undecided.data());
    for (const int32_t i : std::span(undecided).first(found)) doubts.push_back(first + i);
  });
  if (doubts.empty()) return;
  const Retrier retrier(contractor, a, b, output, shared);
  parallel_for(std::ssize(doubts), 100 + static_cast<double>(length(shared)),
               [&](int64_t begin, int64_t end) {
                 for (int64_t i = begin; i < end; ++i) {
                   sums[doubts[i]] = retrier.settled(doubts[i], type);
                 }
               });
}

}  // namespace opref::reference
