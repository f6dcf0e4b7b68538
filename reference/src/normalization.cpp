#include "opref/reference/normalization.h"

#include <cmath>
#include <vector>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "simd/loops.h"
#include "simd/slices.h"
#include "src/blocks.h"
#include "src/memory.h"
#include "src/slices.h"

namespace opref::reference {
namespace {

/// Replaces the elements of `x` with what `change(values, first, count)` makes of them.
void transform_blocks(const Tensor& x, double cost, Tensor& out, const auto& change) {
  parallel_for(x.size(), cost, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      Block<double> values;
      load(x, first, count, values.data());
      change(values.data(), first, count);
      store(values.data(), count, out, first);
    });
  });
}

/// An affine function for each channel of a tensor `[N, C, ...]` that is not empty.
class ChannelFunctions {
 public:
  ChannelFunctions(const Tensor& x, simd::Affine<std::vector<double>> by)
      : plane_(x.extent(2, x.rank())), by_(std::move(by)) {
    if (plane_ >= least_plane) return;
    const int64_t image = x.extent(1, x.rank());
    const int64_t images = std::min(ceil_div(block_size, image), x.shape()[0]);
    for (std::vector<double>* constants : {&by_.center, &by_.factor, &by_.shift}) {
      std::vector<double> each;
      each.reserve(images * image);
      for (int64_t n = 0; n < images; ++n) {
        for (const double constant : *constants) each.insert(each.end(), plane_, constant);
      }
      *constants = std::move(each);
    }
    plane_ = 1;
  }

  /// Applies them to `count` elements, the first of which has the flat index `first`.
  void operator()(double* values, int64_t first, int64_t count) const {
    const simd::SliceLoops& loops = simd::slice_loops();
    const int64_t period = std::ssize(by_.factor);
    for (int64_t done = 0, size = 0; done < count; done += size) {
      const int64_t i = (first + done) / plane_ % period;
      if (plane_ == 1) {
        size = std::min(count - done, period - i);
        loops.rescale_each(values + done, size, {&by_.center[i], &by_.factor[i], &by_.shift[i]});
      } else {
        size = std::min(count - done, plane_ - (first + done) % plane_);
        loops.rescale(values + done, size, {by_.center[i], by_.factor[i], by_.shift[i]});
      }
    }
  }

 private:
  /// Smaller channels would leave vectors half empty, so each element gets constants of its own.
  static constexpr int64_t least_plane = 16;

  int64_t plane_;  ///< The adjacent elements that share their constants.
  simd::Affine<std::vector<double>> by_;
};

/// For each double, the sum of those at most `reach` away along the axis. Each is added up anew: a
/// running sum would lose small terms behind a large one.
Tensor neighbourhood_sums(const Tensor& terms, size_t axis, int64_t reach) {
  const int64_t stride = terms.extent(axis + 1, terms.rank());
  const int64_t sheet = terms.shape()[axis] * stride;
  const int64_t farthest = std::min(reach * stride, sheet - stride);
  Tensor sums(ElementType::f64, terms.shape());
  const auto add_up = [&](int64_t first, int64_t count) {
    const auto* from = terms.data<double>();
    auto* to = sums.data<double>();
    std::fill_n(to + first, count, 0);
    for (int64_t start = first / sheet * sheet; start < first + count; start += sheet) {
      for (int64_t shift = -farthest; shift <= farthest; shift += stride) {
        const int64_t end = std::min(first + count, start + sheet - std::max<int64_t>(shift, 0));
        for (int64_t i = std::max(first, start - std::min<int64_t>(shift, 0)); i < end; ++i) {
          to[i] += from[i + shift];
        }
      }
    }
  };
  parallel_for(terms.size(), 0.5 * static_cast<double>(reach + 1),
               [&](int64_t begin, int64_t end) { for_each_block(begin, end, add_up); });
  return sums;
}

}  // namespace

void batch_norm(const Tensor& x, const Tensor& gamma, const Tensor& beta, const Tensor& mean,
                const Tensor& variance, double epsilon, Tensor& out) {
  if (x.size() == 0) return;
  std::vector<double> factors = to_vector<double>(gamma);
  const std::vector<double> variances = to_vector<double>(variance);
  for (size_t c = 0; c < factors.size(); ++c) factors[c] /= std::sqrt(variances[c] + epsilon);
  transform_blocks(
      x, 0.4, out,
      ChannelFunctions(x, {to_vector<double>(mean), factors, to_vector<double>(beta)}));
}

void group_norm(const Tensor& x, const Tensor& gamma, const Tensor& beta, int64_t groups,
                double epsilon, Tensor& out) {
  if (x.size() == 0) return;
  const ChannelFunctions scale_and_shift(
      x, {std::vector<double>(gamma.size()), to_vector<double>(gamma), to_vector<double>(beta)});
  const int64_t length = x.extent(1, x.rank()) / groups;
  const int64_t at_once = ceil_div(block_size, length);
  parallel_for(x.size() / length, static_cast<double>(length), [&](int64_t begin, int64_t end) {
    const Scratch<double> values(at_once * length);
    for_each_block(begin, end, at_once, [&](int64_t group, int64_t count) {
      load(x, group * length, count * length, values.data());
      simd::slice_loops().standardize({values.data(), count, length}, epsilon, 0);
      for_each_block(0, count * length, [&](int64_t done, int64_t size) {
        scale_and_shift(&values[done], group * length + done, size);
        store(&values[done], size, out, group * length + done);
      });
    });
  });
}

void normalize_l2(const Tensor& x, AxisSet axes, double added, double least, Tensor& out) {
  std::vector<size_t> listed;
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    if (axes[axis]) listed.push_back(axis);
  }
  transform_slices(x, listed, 0.6, out, [&](simd::Slices slices) {
    simd::slice_loops().normalize_l2(slices, added, least);
  });
}

void divide_by_itself(const Tensor& x, Tensor& out) {
  transform_blocks(x, 0.6, out, [](double* values, int64_t /*first*/, int64_t count) {
    for (double& value : std::span(values, count)) {
      value = std::isnan(value) ? value : static_cast<double>(value != 0);
    }
  });
}

void local_response_norm(const Tensor& x, AxisSet axes, int64_t reach, double bias, double scale,
                         double exponent, Tensor& out) {
  if (x.size() == 0) return;
  Tensor sums(ElementType::f64, x.shape());
  transform_blocks(x, 0.5, sums, [](double* values, int64_t /*first*/, int64_t count) {
    for (double& value : std::span(values, count)) value *= value;
  });
  for (size_t axis = 0; axis < x.rank(); ++axis) {
    if (axes[axis]) sums = neighbourhood_sums(sums, axis, std::min(reach, x.shape()[axis]));
  }
  transform_blocks(x, 2, out, [&](double* values, int64_t first, int64_t count) {
    simd::slice_loops().damp(values, sums.data<double>() + first, count, {bias, scale, exponent});
  });
}

}  // namespace opref::reference
