#include "src/judge/inverse_errors.h"

#include <numeric>

#include "opref/reference/inverse.h"
#include "src/judge/class_errors.h"

namespace opref::judge {
namespace {

/// For each X of `inverses` and each E whose rows are its `changes`: |X| E |X|. With `compounds`,
/// the whole series |X| E |X| + |X| E |X| E |X| + ..., which is geometric, since E has rank 1.
Tensor sandwiched(const Application& op, const Tensor& inverses, const Tensor& changes,
                  bool compounds) {
  Tensor result(ElementType::f64, inverses.shape());
  if (result.size() == 0) return result;
  const int64_t order = inverses.shape().back();
  const bool is_transposed = op.op().get<bool>("adjoint");
  for (int64_t matrix = 0; matrix * order * order < result.size(); ++matrix) {
    const auto locate = [&](int64_t i, int64_t j) {
      return matrix * order * order + (is_transposed ? j * order + i : i * order + j);
    };
    std::vector<double> rows(order);
    std::vector<double> columns(order);
    for (int64_t i = 0; i < order; ++i) {
      for (int64_t j = 0; j < order; ++j) {
        const double size = std::abs(doubles(inverses)[locate(i, j)]);
        rows[i] += size;
        columns[j] += doubles(changes)[matrix * order + i] * size;
      }
    }
    const double ratio = compounds ? std::reduce(columns.begin(), columns.end()) : 0;
    for (int64_t i = 0; i < order; ++i) {
      for (int64_t j = 0; j < order; ++j) {
        result.data<double>()[locate(i, j)] =
            ratio < 1 ? rows[i] * columns[j] / (1 - ratio) : unbounded;
      }
    }
  }
  return result;
}

double order_of(const Ball& result) { return static_cast<double>(result.shape().back()); }

}  // namespace

Tensor inverse_spread(const Application& op, const Ball& result, const Tensor& changes) {
  return sandwiched(op, result.center, changes, /*compounds=*/true);
}

Tensor inverse_error(const Application& op, const Ball& result) {
  if (result.center.size() == 0) return result.center;
  const double share = 4 * (order_of(result) + 1) * unit_roundoff(op.compute_type());
  const double floor = least_normal(op.compute_type());
  const Tensor changes = map([&](double scale) { return share * scale + floor; },
                             reference::elimination_scales(op.in()[0].center));
  return map([&](double error) { return error + floor; }, inverse_spread(op, result, changes));
}

Tensor inverse_noise(const Application& op, const Ball& result) {
  if (result.center.size() == 0) return result.center;
  const auto square = [](double x) { return x * x; };
  const Tensor scales = reference::elimination_scales(op.in()[0].center);
  const double share =
      typical_noise * std::sqrt(order_of(result)) * unit_roundoff(op.compute_type());
  return map([&](double squares) { return share * std::sqrt(squares); },
             sandwiched(op, map(square, result.center), map(square, scales), /*compounds=*/false));
}

}  // namespace opref::judge
