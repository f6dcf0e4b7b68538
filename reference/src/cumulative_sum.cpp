// Each running sum is kept in two doubles, which nearly always hold it exactly. A line on which
// they leave a rounding open is redone once, exactly, so the time stays linear.

#include "opref/reference/cumulative_sum.h"

#include <bit>
#include <bitset>
#include <cmath>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "simd/compensated.h"
#include "simd/folds.h"
#include "simd/loops.h"
#include "src/blocks.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

constexpr int64_t widest_panel = 256;
/// Panels of fewer elements cost more to set up than to transpose into wide ones.
constexpr int64_t tiny_panel = 64;

/// An exact sum of finite doubles, as parts that do not overlap, least first (Shewchuk).
class ExactSum {
 public:
  void add(double term) {
    size_t kept = 0;
    for (const double part : parts_) {
      const double error = simd::CompensatedSum<double>::add_with_error(term, part);
      if (error != 0) parts_[kept++] = error;
    }
    parts_.resize(kept);
    parts_.push_back(term);
  }

  /// No float narrower than f64 can tell this from the sum.
  double rounded_to_odd() const {
    double sum = -0.0;
    for (size_t i = parts_.size(); i-- > 0;) {
      const double error = simd::CompensatedSum<double>::add_with_error(sum, parts_[i]);
      if (error == 0) continue;
      const bool is_odd = (std::bit_cast<uint64_t>(sum) & 1) != 0;
      return is_odd ? sum : std::nextafter(sum, std::copysign(HUGE_VAL, error));
    }
    return sum;
  }

 private:
  std::vector<double> parts_;
};

/// Up to `widest_panel` adjacent lines. Term `row` of line i is at `start + row * stride + i`, and
/// the sum that ends with it goes `shift` elements further.
struct Panel {
  int64_t start;
  int64_t rows;
  int64_t width;
  int64_t stride;
  int64_t shift;
  bool reverse;

  /// Calls `step(values, count)` on the terms of a few rows at a time, in the order of summing, and
  /// stores what it leaves there. In reverse, the lines of a row come in reverse too.
  template <class Word>
  void transform(const Tensor& data, Tensor& out, const auto& step) const {
    for_each_block(0, rows, block_size / width, [&](int64_t done, int64_t size) {
      Block<Word> values;
      const int64_t first = start + (reverse ? rows - done - size : done) * stride;
      const int64_t count = size * width;
      const int64_t run = width == stride ? count : width;
      const auto place = [&](int64_t i) { return first + i / width * stride; };
      for (int64_t i = 0; i < count; i += run) load(data, place(i), run, &values[i]);
      if (reverse) std::reverse(values.data(), values.data() + count);
      step(values.data(), count);
      if (reverse) std::reverse(values.data(), values.data() + count);
      for (int64_t i = 0; i < count; i += run) store(&values[i], run, out, place(i) + shift);
    });
  }
};

void sum_integers(const Tensor& data, const Panel& panel, Tensor& out) {
  std::array<uint64_t, widest_panel> sums;
  std::fill_n(sums.data(), panel.width, 0);
  panel.transform<uint64_t>(data, out, [&](uint64_t* values, int64_t count) {
    for (int64_t line = 0; line < panel.width; ++line) {
      uint64_t sum = sums[line];
      for (int64_t i = line; i < count; i += panel.width) values[i] = sum += values[i];
      sums[line] = sum;
    }
  });
}

void sum_line_exactly(const Tensor& data, Panel panel, int64_t line, Tensor& out) {
  panel.start += line;
  panel.width = 1;
  ExactSum sum;
  double special = 0;  // The sum of the infinities and NaNs.
  panel.transform<double>(data, out, [&](double* values, int64_t count) {
    for (double& value : std::span(values, count)) {
      if (std::isfinite(value)) {
        sum.add(value);
      } else {
        special += value;
      }
      value = special == 0 ? sum.rounded_to_odd() : special;
    }
  });
}

void sum_reals(const Tensor& data, const Panel& panel, Tensor& out) {
  const simd::FoldLoops& loops = simd::fold_loops();
  const int64_t width = panel.width;
  std::array<double, widest_panel + block_size> highs;
  std::array<double, widest_panel + block_size> lows;
  std::fill_n(highs.data(), width, -0.0);
  std::fill_n(lows.data(), width, 0.0);
  double lost = 0;
  std::bitset<widest_panel> is_open;
  const auto note_open_lines = [&](const double* values, int64_t count) {
    Block<double> errors;
    Block<int32_t> open;
    for (int64_t i = 0; i < count; ++i) {
      errors[i] = 2 * lost + 4 * unit_roundoff * std::abs(values[i]);
    }
    const int64_t found = find_undecided(out.type(), values, errors.data(), 1, count, open.data());
    for (const int32_t i : std::span(open).first(found)) is_open.set(i % width);
  };
  panel.transform<double>(data, out, [&](double* values, int64_t count) {
    loops.scan(values, width, count, highs.data());
    if (out.type() == ElementType::f64) {
      std::copy_n(&highs[width], count, values);
    } else {
      lost += loops.compensate_scan(values, width, count, highs.data(), lows.data());
      std::copy_n(&lows[count], width, lows.data());
      if (lost > 0) note_open_lines(values, count);
    }
    std::copy_n(&highs[count], width, highs.data());
  });
  for (int64_t i = 0; i < width; ++i) {
    if (is_open[i]) sum_line_exactly(data, panel, panel.reverse ? width - 1 - i : i, out);
  }
}

/// Leaves out each line's last term, and gives the place that no sum then reaches a zero.
void make_exclusive(Panel& panel, Tensor& out) {
  static constexpr std::array<double, widest_panel> zeros{};
  --panel.rows;
  store(zeros.data(), panel.width, out,
        panel.start + (panel.reverse ? panel.rows * panel.stride : 0));
  panel.shift = panel.reverse ? -panel.stride : panel.stride;
  if (panel.reverse) panel.start += panel.stride;
}

}  // namespace

void cumulative_sum(const Tensor& data, size_t axis, Accumulation accumulation, Tensor& out) {
  if (data.size() == 0) return;
  const int64_t outer = data.extent(0, axis);
  const int64_t length = data.shape()[axis];
  const int64_t inner = data.extent(axis + 1, data.rank());
  if (length * inner < tiny_panel && outer > tiny_panel) {
    constexpr std::array<int64_t, 3> swap{1, 0, 2};
    Tensor terms(data.type(), {length, outer, inner});
    Tensor sums(out.type(), terms.shape());
    Tensor target = out.reshaped({outer, length, inner});
    transpose(data.reshaped(target.shape()), swap, terms);
    cumulative_sum(terms, 0, accumulation, sums);
    return transpose(sums, swap, target);
  }

  const int64_t width = std::min(inner, widest_panel);
  const int64_t across = ceil_div(inner, width);
  parallel_for(outer * across, static_cast<double>(length * width),
               [&](int64_t begin, int64_t end) {
                 for (int64_t i = begin; i < end; ++i) {
                   const int64_t column = i % across * width;
                   Panel panel{.start = i / across * length * inner + column,
                               .rows = length,
                               .width = std::min(width, inner - column),
                               .stride = inner,
                               .shift = 0,
                               .reverse = accumulation.reverse};
                   if (accumulation.exclusive) make_exclusive(panel, out);
                   (is_real(out.type()) ? sum_reals : sum_integers)(data, panel, out);
                 }
               });
}

}  // namespace opref::reference
