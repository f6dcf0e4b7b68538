#include "opref/reference/inverse.h"

#include <Eigen/LU>
#include <limits>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "src/blocks.h"

namespace opref::reference {
namespace {

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Factors = Eigen::PartialPivLU<Matrix>;

/// Columns that are solved for together. It is fixed, so that no sum depends on the threads.
constexpr int64_t panel_columns = 64;
/// Up to this order, Eigen's blocked solver takes longer to set up than to solve.
constexpr int64_t small_order = 16;

/// A guess at the nanoseconds that one column of the inverse takes.
double column_cost(int64_t order) { return 50 + static_cast<double>(order * order) / 4; }

/// Calls `use(index, matrix, factors)` for each matrix. It may overwrite `matrix`.
void for_each_factorised(const Tensor& data, const auto& use) {
  if (data.size() == 0) return;
  const int64_t order = data.shape().back();
  const int64_t area = order * order;
  const double cost = static_cast<double>(order) * column_cost(order);
  parallel_for_coarse(data.size() / area, cost, [&](int64_t begin, int64_t end) {
    Matrix matrix(order, order);
    Factors factors(order);
    for (int64_t index = begin; index < end; ++index) {
      load(data, index * area, area, matrix.data());
      use(index, matrix, factors.compute(matrix));
    }
  });
}

/// Turns the identity `x` into the inverse of L U, a row at a time.
void substitute(const Matrix& lu, Matrix& x) {
  for (int64_t i = 0; i < x.rows(); ++i) {
    for (int64_t k = 0; k < i; ++k) x.row(i) -= lu(i, k) * x.row(k);
  }
  for (int64_t i = x.rows() - 1; i >= 0; --i) {
    for (int64_t k = i + 1; k < x.rows(); ++k) x.row(i) -= lu(i, k) * x.row(k);
    x.row(i) /= lu(i, i);
  }
}

/// The same by panels of columns. The inverse of L is triangular, which spares the upper rows.
void substitute_panels(const Matrix& lu, Matrix& x) {
  const int64_t order = x.rows();
  const auto solve = [&](int64_t first, int64_t count) {
    const int64_t rest = order - first;
    lu.bottomRightCorner(rest, rest)
        .triangularView<Eigen::UnitLower>()
        .solveInPlace(x.block(first, first, rest, count));
    lu.triangularView<Eigen::Upper>().solveInPlace(x.block(0, first, order, count));
    poll_interrupt();
  };
  parallel_for(ceil_div(order, panel_columns), panel_columns * column_cost(order),
               [&](int64_t begin, int64_t end) {
                 for_each_block(begin * panel_columns, std::min(end * panel_columns, order),
                                panel_columns, solve);
               });
}

void invert(const Factors& factors, Matrix& matrix) {
  const Matrix& lu = factors.matrixLU();
  if (!matrix.allFinite() || (lu.diagonal().array() == 0).any()) {
    matrix.fill(std::numeric_limits<double>::quiet_NaN());
    return;
  }
  matrix.setIdentity();
  (matrix.rows() <= small_order ? substitute : substitute_panels)(lu, matrix);
  matrix = matrix * factors.permutationP();
  matrix.array() += 0.0;  // The sign of a zero would tell of the pivots, not of the inverse.
}

}  // namespace

void inverse(const Tensor& data, bool transposes, Tensor& out) {
  for_each_factorised(data, [&](int64_t index, Matrix& matrix, const Factors& factors) {
    invert(factors, matrix);
    if (transposes) matrix.transposeInPlace();
    store(matrix.data(), matrix.size(), out, index * matrix.size());
  });
}

Tensor elimination_scales(const Tensor& data) {
  Tensor scales(ElementType::f64, {data.shape().begin(), data.shape().end() - 1});
  for_each_factorised(data, [&](int64_t index, const Matrix& matrix, const Factors& factors) {
    for (int64_t j = 0; j < matrix.cols(); ++j) {
      scales.data<double>()[index * matrix.cols() + j] =
          std::max(matrix.col(j).cwiseAbs().maxCoeff(),
                   factors.matrixLU().col(j).head(j + 1).cwiseAbs().maxCoeff());
    }
  });
  return scales;
}

}  // namespace opref::reference
