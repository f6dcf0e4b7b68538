// Products at sizes and on data that the pages' definitions would take too long for.

#include <mpfr.h>

#include <bit>
#include <functional>

#include "opref/ops/convolutions.h"
#include "opref/ops/matmul.h"
#include "opref/ops/op.h"
#include "opref/reference/parallel.h"
#include "support.h"

namespace opref {
namespace {

/// An exact sum, as a double that rounds to narrower floats as it does.
class ExactSum {
 public:
  ExactSum() { mpfr_init2(sum_, 700); }
  ~ExactSum() { mpfr_clear(sum_); }
  ExactSum(const ExactSum&) = delete;
  ExactSum& operator=(const ExactSum&) = delete;

  double of(int64_t count, const std::function<double(int64_t)>& term) {
    mpfr_set_d(sum_, -0.0, MPFR_RNDN);
    for (int64_t k = 0; k < count; ++k) mpfr_add_d(sum_, sum_, term(k), MPFR_RNDN);
    const double truncated = mpfr_get_d(sum_, MPFR_RNDZ);
    if (mpfr_number_p(sum_) == 0 || mpfr_cmp_d(sum_, truncated) == 0) return truncated;
    return std::bit_cast<double>(std::bit_cast<uint64_t>(truncated) | 1);
  }

 private:
  mpfr_t sum_;
};

using Draw = std::function<double(std::mt19937&)>;

double gaussian(std::mt19937& random) { return std::normal_distribution<double>()(random); }
double sign(std::mt19937& random) { return random() % 2 == 0 ? 1 : -1; }

const std::vector<std::pair<std::string, Draw>>& flavours() {
  static const std::vector<std::pair<std::string, Draw>> all{
      {"normal", gaussian},
      {"integers", [](auto& random) { return std::round(2 * gaussian(random)); }},
      {"sparse", [](auto& random) { return gaussian(random) * (random() % 50 == 0); }},
      {"zeros", [](auto& random) { return random() % 200 == 0 ? 0.0 : -0.0; }},
      {"ties", [](auto& random) { return sign(random) * std::ldexp(1, -12 * int(random() % 4)); }},
      {"cancelling",
       [](auto& random) { return sign(random) * (random() % 9 == 0 ? 0x1p40 : 1.25); }},
      {"infinite", [](auto& random) { return random() % 900 == 0 ? INFINITY : gaussian(random); }},
  };
  return all;
}

Tensor exact_matmul(const Tensor& a, const Tensor& b, const v1::MatMul& op, const Shape& sizes) {
  const int64_t rows = sizes[0];
  const int64_t terms = sizes[1];
  const int64_t columns = sizes[2];
  const std::vector<double> x = to_vector<double>(a);
  const std::vector<double> w = to_vector<double>(b);
  std::vector<double> sums;
  ExactSum exact;
  for (int64_t i = 0; i < rows; ++i) {
    for (int64_t j = 0; j < columns; ++j) {
      sums.push_back(exact.of(terms, [&](int64_t k) {
        return x[op.transpose_a ? k * rows + i : i * terms + k] *
               w[op.transpose_b ? j * terms + k : k * columns + j];
      }));
    }
  }
  return make_tensor(a.type(), {rows, columns}, sums);
}

TEST(MatMul, IsCorrectlyRoundedAcrossBlocks) {
  const std::vector<Shape> all_sizes{{5, 401, 37}, {267, 9, 29},  {6, 17, 413}, {70, 33, 50},
                                     {2, 1100, 9}, {1, 20, 1100}, {45, 70, 1}};
  unsigned seed = 0;
  for (const auto& [flavour, draw] : flavours()) {
    for (const Shape& sizes : all_sizes) {
      ++seed;
      const v1::MatMul op{.transpose_a = seed % 2 == 1, .transpose_b = seed % 4 >= 2};
      const ElementType type = std::array{f32, f32, f16, f32, bf16}[seed % 5];
      const auto matrix = [&, &draw = draw](int64_t rows, int64_t columns, bool transposed,
                                            unsigned key) {
        return drawn(type, transposed ? Shape{columns, rows} : Shape{rows, columns}, key, draw);
      };
      const Tensors in{matrix(sizes[0], sizes[1], op.transpose_a, seed),
                       matrix(sizes[1], sizes[2], op.transpose_b, seed + 1000)};
      EXPECT_TRUE(same(Op(op).evaluate(in)[0], exact_matmul(in[0], in[1], op, sizes)))
          << flavour << " " << format_list(sizes) << " seed " << seed;
    }
  }
}

TEST(MatMul, GivesTheSameF64BytesOnAnyNumberOfThreads) {
  const int threads = num_threads();
  for (const Shape& rows : {Shape{150, 300}, Shape{1, 300}, Shape{5, 20, 300}}) {
    const Tensors in{normal(f64, rows, 1), normal(f64, {300, 1210}, 2)};
    set_num_threads(1);
    const Tensor alone = Op(v1::MatMul{}).evaluate(in)[0];
    for (const int count : {2, 3, 7}) {
      set_num_threads(count);
      EXPECT_TRUE(same(Op(v1::MatMul{}).evaluate(in)[0], alone)) << count << " threads";
    }
  }
  set_num_threads(threads);
}

Tensor exact_convolution(const Tensor& data, const Tensor& filters, const v1::Convolution& op,
                         const Shape& shape) {
  const std::vector<double> x = to_vector<double>(data);
  const std::vector<double> w = to_vector<double>(filters);
  const Shape taps(filters.shape().begin() + 1, filters.shape().end());
  const int64_t terms = element_count(taps);
  std::vector<double> sums(element_count(shape));
  ExactSum exact;
  for (int64_t i = 0; i < std::ssize(sums); ++i) {
    const Shape at = coordinates(i, shape);
    sums[i] = exact.of(terms, [&](int64_t k) {
      const Shape tap = coordinates(k, taps);
      int64_t index = at[0] * taps[0] + tap[0];
      bool inside = true;
      for (size_t a = 0; a + 2 < shape.size(); ++a) {
        const int64_t p =
            at[a + 2] * op.strides[a] + tap[a + 1] * op.dilations[a] - op.pads_begin[a];
        inside = inside && 0 <= p && p < data.shape()[a + 2];
        index = index * data.shape()[a + 2] + p;
      }
      return (inside ? x[index] : 0.0) * w[at[1] * terms + k];
    });
  }
  return make_tensor(data.type(), shape, sums);
}

TEST(Convolution, IsCorrectlyRoundedForRandomWindows) {
  std::mt19937 random(7);
  const auto between = [&](int64_t low, int64_t high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  for (unsigned round = 0; round < 60; ++round) {
    const int64_t axes = 1 + round % 3;
    const int64_t longest = std::array{4000, 70, 12}[axes - 1];
    v1::Convolution op;
    Shape data{between(1, 2), between(1, 2)};
    Shape filters{between(1, 5), data[1]};
    for (int64_t a = 0; a < axes; ++a) {
      op.strides.push_back(between(1, 3));
      op.dilations.push_back(between(1, 3));
      op.pads_begin.push_back(between(-1, 4));
      op.pads_end.push_back(between(-1, 4));
      data.push_back(between(9, longest));
      filters.push_back(between(1, 3));
    }
    const Draw& draw = flavours()[round % flavours().size()].second;
    const Tensors in{drawn(f32, data, round, draw), drawn(f32, filters, round + 100, draw)};
    const Tensor actual = Op(op).evaluate(in)[0];
    EXPECT_TRUE(same(actual, exact_convolution(in[0], in[1], op, actual.shape())))
        << "round " << round;
  }
}

TEST(Convolution, GivesTheSameWhenItMustCutARow) {
  const Tensor line = normal(f32, {1, 2, 9001}, 1);
  const Tensor filters = normal(f32, {2, 2, 130}, 2);
  const Tensor expected = Op(v1::Convolution{}).evaluate(Tensors{line, filters})[0];
  const Tensors in{line.reshaped({1, 2, 1, 1, 9001}), filters.reshaped({2, 2, 1, 1, 130})};
  EXPECT_TRUE(same(Op(v1::Convolution{}).evaluate(in)[0].reshaped(expected.shape()), expected));
}

}  // namespace
}  // namespace opref
