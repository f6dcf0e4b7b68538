#include "src/product.h"

#include <cmath>
#include <span>

#include "opref/reference/parallel.h"
#include "simd/loops.h"
#include "simd/products.h"
#include "src/blocks.h"
#include "src/memory.h"
#include "src/product_rounding.h"

namespace opref::reference {
namespace {

// A block's sums and its packed right factor stay in the L2 cache while strips of rows pass by.
constexpr int64_t block_terms = 192;
constexpr int64_t block_columns = 192;
constexpr int64_t block_rows = 256;
constexpr int64_t strip_rows = 64;

/// With fewer rows than this, packing the right factor would cost more than multiplying.
constexpr int64_t least_packed_rows = 4;
constexpr int64_t thin_terms = 16;

/// Eigen's sums start at +0. Their magnitudes start here, far below any product of two f32 values,
/// so that a zero is never taken for decided and gets its sign checked.
constexpr double least_magnitude = 0x1p-500;

struct Range {
  int64_t first;
  int64_t count;
};

/// Run `index` of those that cut `total` evenly into multiples of `step`, none above `limit`.
struct EvenCut {
  EvenCut(int64_t total, int64_t limit, int64_t step)
      : total(total), size(round_up(ceil_div(total, ceil_div(total, limit)), step)) {}
  int64_t runs() const { return ceil_div(total, size); }
  Range operator[](int64_t index) const {
    return {index * size, std::min(size, total - index * size)};
  }

  int64_t total;
  int64_t size;
};

/// Computes blocks of a product with Eigen's kernel.
class BlockMultiplier {
 public:
  BlockMultiplier(const Product& product, int64_t most_rows, int64_t most_columns)
      : product_(product),
        terms_(product.terms, block_terms, 8),
        pitch_(round_up(most_columns, 8) | 8),
        widened_(std::max(loops_.column_panel * terms_.size, block_size)),
        left_(strip_rows * terms_.size),
        right_(pitch_ * terms_.size),
        sums_(round_up(most_rows, loops_.row_panel) * pitch_) {}

  void compute(Range rows, Range columns) {
    accumulate(rows, columns, sums_.data(), false);
    for (double& norm : std::span(row_norms_).first(rows.count)) norm = std::sqrt(norm);
    for (double& norm : std::span(column_norms_).first(columns.count)) norm = std::sqrt(norm);

    // By Cauchy and Schwarz, the norms of two lines bound their terms' absolute values.
    ProductRounder rounder(product_, terms_.size + terms_.runs());
    const auto run = [&](int64_t i, const double* magnitudes, double weight) {
      return SumRun{rows.first + i,     columns.first, columns.count,
                    &sums_[i * pitch_], magnitudes,    weight};
    };
    int64_t i = 0;
    const int64_t patience = 4 + columns.count / 32;
    while (i < rows.count &&
           rounder.try_store(run(i, column_norms_.data(), row_norms_[i]), patience)) {
      ++i;
    }
    if (i == rows.count) return;

    // That is too loose for sparse or badly scaled data, so add the absolute values up.
    const int64_t size = round_up(rows.count, loops_.row_panel) * pitch_;
    const Scratch<double> magnitudes(size);
    accumulate(rows, columns, magnitudes.data(), true);
    for (; i < rows.count; ++i) rounder.store(run(i, &magnitudes[i * pitch_], 1));
  }

 private:
  void accumulate(Range rows, Range columns, double* sums, bool absolute) {
    const int64_t padded_columns = round_up(columns.count, loops_.lanes);
    std::fill_n(sums, round_up(rows.count, loops_.row_panel) * pitch_,
                absolute ? least_magnitude : 0);
    std::fill_n(row_norms_.data(), round_up(rows.count, loops_.row_panel), least_magnitude);
    std::fill_n(column_norms_.data(), padded_columns, least_magnitude);
    for (int64_t run = 0; run < terms_.runs(); ++run) {
      const Range terms = terms_[run];
      pack(product_.right, columns, padded_columns, loops_.column_panel, terms, right_.data(),
           column_norms_.data());
      if (absolute) make_absolute(right_.data(), padded_columns * terms.count);
      for_each_block(0, rows.count, strip_rows, [&](int64_t top, int64_t count) {
        const int64_t padded_rows = round_up(count, loops_.row_panel);
        pack(product_.left, {rows.first + top, count}, padded_rows, loops_.row_panel, terms,
             left_.data(), &row_norms_[top]);
        if (absolute) make_absolute(left_.data(), padded_rows * terms.count);
        loops_.multiply(left_.data(), right_.data(), padded_rows, padded_columns, terms.count,
                        sums + top * pitch_, pitch_);
      });
      poll_interrupt();
    }
  }

  /// Widens some terms of some lines, and zero lines up to `padded`, into panels of `width`.
  void pack(const Factor& factor, Range lines, int64_t padded, int64_t width, Range terms,
            double* panels, double* squares) const {
    double* widened = widened_.data();
    if (!factor.has_adjacent_terms()) {
      std::fill(widened + lines.count, widened + padded, 0);
      for (int64_t k = 0; k < terms.count; ++k) {
        load(*factor.tensor, factor.locate(lines.first, terms.first + k), lines.count, widened);
        loops_.pack_term(widened, padded, width, k, terms.count, panels, squares);
      }
      return;
    }
    for_each_block(0, padded, width, [&](int64_t first, int64_t count) {
      const int64_t present = std::min(count, lines.count - first);
      for (int64_t i = 0; i < present; ++i) {
        factor.load_terms(lines.first + first + i, terms.first, terms.count,
                          widened + i * terms_.size);
      }
      std::fill(widened + present * terms_.size, widened + count * terms_.size, 0);
      loops_.pack_lines(widened, terms_.size, count, terms.count, panels + first * terms.count,
                        squares + first);
    });
  }

  static void make_absolute(double* values, int64_t count) {
    for (double& value : std::span(values, count)) value = std::abs(value);
  }

  const simd::ProductLoops& loops_ = simd::product_loops();
  const Product& product_;
  EvenCut terms_;
  int64_t pitch_;  ///< An odd number of cache lines, so that rows fall into different sets.
  Scratch<double> widened_;
  Scratch<double> left_;
  Scratch<double> right_;
  Scratch<double> sums_;
  Block<double> row_norms_;
  Block<double> column_norms_;
};

void multiply_blocks(const Product& product) {
  const simd::ProductLoops& loops = simd::product_loops();
  // A sum's order depends on its place in a column panel, so only rows may adapt to the threads.
  const EvenCut columns(product.right.lines, block_columns, loops.column_panel);
  const int64_t row_cuts = ceil_div(num_threads(), columns.runs());
  const int64_t row_limit =
      std::clamp(ceil_div(product.left.lines, row_cuts), int64_t{32}, block_rows);
  const EvenCut rows(product.left.lines, row_limit, loops.row_panel);
  const int64_t blocks = rows.runs() * columns.runs();
  parallel_for(blocks, product.cost() / static_cast<double>(blocks),
               [&](int64_t begin, int64_t end) {
                 BlockMultiplier multiplier(product, rows.size, columns.size);
                 for (int64_t block = begin; block < end; ++block) {
                   multiplier.compute(rows[block % rows.runs()], columns[block / rows.runs()]);
                 }
               });
}

/// Adds a block of terms of one row to its sums, reading the right factor as `T` where it lies.
template <class T>
void add_thin_terms(const simd::ThinLoops<T>& loops, const Factor& right, const double* weights,
                    Range terms, Range columns, double* sums, double* magnitudes,
                    const auto& read) {
  if (right.has_adjacent_terms()) {
    for (int64_t j = 0; j < columns.count; ++j) {
      const T* line = read(0, right.locate(columns.first + j, terms.first), terms.count);
      loops.dot(weights, line, terms.count, sums + j, magnitudes + j);
    }
    return;
  }
  for_each_block(0, terms.count, thin_terms, [&](int64_t first, int64_t count) {
    std::array<const T*, thin_terms> rows{};
    for (int64_t k = 0; k < count; ++k) {
      rows[k] = read(k, right.locate(columns.first, terms.first + first + k), columns.count);
    }
    loops.combine_rows(weights + first, rows.data(), count, columns.count, sums, magnitudes);
  });
}

void multiply_thin(const Product& product, int64_t row, Range columns) {
  const simd::ProductLoops& loops = simd::product_loops();
  const Tensor& right = *product.right.tensor;
  Block<double> sums;
  Block<double> magnitudes;
  // These loops keep IEEE's sign of zero, so a sum of zeros needs no second look.
  std::fill_n(sums.data(), columns.count, -0.0);
  std::fill_n(magnitudes.data(), columns.count, 0);
  for_each_block(0, product.terms, [&](int64_t first, int64_t count) {
    Block<double> weights;
    product.left.load_terms(row, first, count, weights.data());
    const auto add = [&](const auto& thin, const auto& read) {
      add_thin_terms(thin, product.right, weights.data(), {first, count}, columns, sums.data(),
                     magnitudes.data(), read);
    };
    if (right.type() == ElementType::f32) {
      add(loops.thin_f32, [&](int64_t /*slot*/, int64_t start, int64_t /*size*/) {
        return right.data<float>() + start;
      });
    } else {
      const Scratch<double> widened(thin_terms * block_size);
      add(loops.thin_f64, [&](int64_t slot, int64_t start, int64_t size) {
        load(right, start, size, &widened[slot * block_size]);
        return &widened[slot * block_size];
      });
    }
  });
  ProductRounder(product, product.terms + loops.lanes)
      .store({row, columns.first, columns.count, sums.data(), magnitudes.data()});
}

void multiply_rows(const Product& product) {
  const int64_t columns = product.right.lines;
  const int64_t rows = product.left.lines;
  const double column_cost = 0.5 + 0.1 * static_cast<double>(rows * product.terms);
  parallel_for(columns, column_cost, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      for (int64_t row = 0; row < rows; ++row) multiply_thin(product, row, {first, count});
    });
  });
}

void store_zeros(const Product& product) {
  static constexpr Block<double> zeros{};
  for (int64_t row = 0; row < product.left.lines; ++row) {
    for_each_block(0, product.right.lines, [&](int64_t first, int64_t count) {
      store(zeros.data(), count, *product.out, product.locate(row, first));
    });
  }
}

}  // namespace

void multiply(const Product& product) {
  if (product.left.lines == 0 || product.right.lines == 0) return;
  if (product.terms == 0) return store_zeros(product);
  if (product.right.lines == 1 && product.row_stride == 1) {
    // One column is one row of the transposed product.
    return multiply_rows(
        {product.right, product.left, product.terms, product.out, product.offset, 0});
  }
  if (product.left.lines < least_packed_rows) return multiply_rows(product);
  multiply_blocks(product);
}

}  // namespace opref::reference
