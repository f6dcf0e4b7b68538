#include "opref/reference/attention.h"

#include <atomic>
#include <cmath>
#include <limits>

#include "opref/reference/parallel.h"
#include "simd/loops.h"
#include "simd/slices.h"
#include "src/blocks.h"
#include "src/layout.h"
#include "src/memory.h"
#include "src/product.h"

namespace opref::reference {
namespace {

/// Each block of queries packs the keys and values anew, but smaller blocks skip more of them.
constexpr int64_t block_queries = 128;
constexpr int64_t causal_block_queries = 64;

bool all_finite(const Tensor& tensor) {
  std::atomic<bool> finite = true;
  parallel_for(tensor.size(), 0.2, [&](int64_t begin, int64_t end) {
    Block<double> values;
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      load(tensor, first, count, values.data());
      if (!simd::slice_loops().all_finite(values.data(), count)) finite = false;
    });
  });
  return finite;
}

/// An operand as one matrix for each matrix of the output.
class Matrices {
 public:
  Matrices(const Tensor& tensor, const Shape& output)
      : batch_(output.begin(), output.end() - 2),
        layout_(broadcast_layout(tensor.shape(), output)) {}

  int64_t row_stride() const { return layout_.strides[batch_.size()]; }
  bool repeats_columns() const { return layout_.strides.back() == 0; }
  int64_t locate(int64_t matrix, int64_t row) const {
    return layout_.locate(matrix, batch_) + row * row_stride();
  }

 private:
  Shape batch_;
  Layout layout_;
};

/// Some consecutive queries of one matrix, and the leading keys that they need.
struct QueryBlock {
  int64_t matrix;
  int64_t first;
  int64_t count;
  int64_t keys;
};

class Attender {
 public:
  Attender(const Attention& in, Tensor& out)
      : in_(in),
        out_(out),
        queries_(out.shape()[out.rank() - 2]),
        keys_(in.key.shape()[in.key.rank() - 2]),
        depth_(in.key.shape().back()),
        width_(out.shape().back()),
        scale_(in.scale.value_or(1 / std::sqrt(static_cast<double>(depth_)))),
        values_are_finite_(all_finite(in.value)),
        skips_keys_(in.causal && values_are_finite_ && std::isfinite(scale_) &&
                    all_finite(in.query) && all_finite(in.key)) {}

  void run() const {
    const int64_t size = std::min(queries_, skips_keys_ ? causal_block_queries : block_queries);
    const int64_t blocks = ceil_div(queries_, size);
    const int64_t matrices = out_.extent(0, out_.rank() - 2);
    const double cost =
        500 + static_cast<double>(size * keys_) * (2 + static_cast<double>(depth_ + width_) / 25);
    parallel_for(matrices * blocks, cost, [&](int64_t begin, int64_t end) {
      Tensor weights(ElementType::f64, {size, keys_});
      Tensor results(ElementType::f64, {size, width_});
      for (int64_t index = begin; index < end; ++index) {
        const int64_t first = index % blocks * size;
        const int64_t count = std::min(size, queries_ - first);
        attend({index / blocks, first, count, keys_needed(first + count - 1)}, weights, results);
      }
    });
  }

 private:
  int64_t keys_needed(int64_t query) const {
    return skips_keys_ ? std::min(query + 1, keys_) : keys_;
  }

  void attend(const QueryBlock& block, Tensor& weights, Tensor& results) const {
    multiply({.left = {&in_.query, query_.locate(block.matrix, block.first), block.count,
                       query_.row_stride(), 1},
              .right = {&in_.key, key_.locate(block.matrix, 0), block.keys, depth_, 1},
              .terms = depth_,
              .out = &weights,
              .offset = 0,
              .row_stride = block.keys});
    Block<double> divisors;
    weigh(block, weights.data<double>(), divisors.data());
    multiply({.left = {&weights, 0, block.count, block.keys, 1},
              .right = {&in_.value, value_.locate(block.matrix, 0), width_, 1, width_},
              .terms = block.keys,
              .out = &results,
              .offset = 0,
              .row_stride = width_});
    auto* sums = results.data<double>();
    // Without keys the sums are empty, and stay 0.
    for (int64_t i = 0; i < block.count && keys_ > 0; ++i) {
      loops_.divide(sums + i * width_, width_, divisors[i]);
    }
    store(sums, block.count * width_, out_, (block.matrix * queries_ + block.first) * width_);
  }

  /// Turns each query's products into the numerators of its weights, and gives their divisor.
  void weigh(const QueryBlock& block, double* products, double* divisors) const {
    const bool has_mask = in_.causal ? !skips_keys_ : static_cast<bool>(in_.mask);
    const bool mask_varies = in_.causal || mask_.row_stride() != 0;
    const Scratch<double> mask(has_mask ? keys_ : 0);
    simd::Scoring scoring{
        .scale = scale_,
        .mask = has_mask ? mask.data() : nullptr,
        .mask_is_boolean = in_.causal || in_.mask.type() == ElementType::boolean,
        .sink = -std::numeric_limits<double>::infinity(),
        // A weight that underflowed to 0 would turn an infinite value into NaN.
        .least_weight = values_are_finite_ ? 0 : std::numeric_limits<double>::min()};
    for (int64_t i = 0; i < block.count; ++i) {
      const int64_t query = block.first + i;
      if (has_mask && (i == 0 || mask_varies)) load_mask(block.matrix, query, mask.data());
      if (in_.sink) scoring.sink = element<double>(in_.sink, sink_.locate(block.matrix, query));
      double* row = products + i * block.keys;
      divisors[i] = loops_.weigh_keys(row, keys_needed(query), scoring);
      std::fill(row + keys_needed(query), row + block.keys, 0);
    }
  }

  void load_mask(int64_t matrix, int64_t query, double* mask) const {
    if (in_.causal) {
      for (int64_t key = 0; key < keys_; ++key) mask[key] = key <= query ? 1 : 0;
    } else if (mask_.repeats_columns()) {
      std::fill_n(mask, keys_, element<double>(in_.mask, mask_.locate(matrix, query)));
    } else {
      load(in_.mask, mask_.locate(matrix, query), keys_, mask);
    }
  }

  const simd::SliceLoops& loops_ = simd::slice_loops();
  const Attention& in_;
  Tensor& out_;
  int64_t queries_;
  int64_t keys_;
  int64_t depth_;
  int64_t width_;
  double scale_;
  bool values_are_finite_;
  bool skips_keys_;  ///< A hidden key has no effect, unless it brings NaN.
  Matrices query_{in_.query, out_.shape()};
  Matrices key_{in_.key, out_.shape()};
  Matrices value_{in_.value, out_.shape()};
  Matrices mask_{in_.causal ? Tensor() : in_.mask, out_.shape()};
  Matrices sink_{in_.sink, out_.shape()};
};

}  // namespace

void attention(const Attention& operands, Tensor& out) {
  if (out.size() > 0) Attender(operands, out).run();
}

}  // namespace opref::reference
