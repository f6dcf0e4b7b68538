// Matrix products. Eigen's block kernel does the arithmetic. It is fed directly, because Eigen's
// public product would pack the widened operands a second time.

#include "simd/products.h"

#include <Eigen/Core>

#include "simd/lanes.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

namespace ei = Eigen::internal;

// Eigen's result is column-major, so our right factor is its left one.
using Traits = ei::gebp_traits<double, double>;
using Packet = ei::packet_traits<double>::type;
using Matrix = ei::blas_data_mapper<double, int64_t, Eigen::ColMajor>;
using ConstMatrix = ei::const_blas_data_mapper<double, int64_t, Eigen::ColMajor>;
constexpr int64_t row_panel = Traits::nr;
constexpr int64_t column_panel = Traits::mr;
constexpr int64_t lanes = ei::packet_traits<double>::size;

using Doubles = Lanes<double>;

void multiply(const double* left, const double* right, int64_t rows, int64_t columns, int64_t terms,
              double* sums, int64_t stride) {
  ei::gebp_kernel<double, double, int64_t, Matrix, column_panel, row_panel> kernel;
  // NOLINTNEXTLINE(readability-suspicious-call-argument)
  kernel(Matrix(sums, stride), right, left, columns, terms, rows, 1.0);
}

/// Transposes `lanes` lines into adjacent columns of a panel.
void pack_square(const double* lines, int64_t stride, int64_t width, int64_t terms, double* panel) {
  int64_t term = 0;
  for (; term + lanes <= terms; term += lanes) {
    ei::PacketBlock<Packet, lanes> block;
    for (int64_t i = 0; i < lanes; ++i) {
      block.packet[i] = ei::ploadu<Packet>(lines + i * stride + term);
    }
    ei::ptranspose(block);
    for (int64_t i = 0; i < lanes; ++i) ei::pstoreu(panel + (term + i) * width, block.packet[i]);
  }
  for (; term < terms; ++term) {
    for (int64_t i = 0; i < lanes; ++i) panel[term * width + i] = lines[i * stride + term];
  }
}

void pack_lines(const double* lines, int64_t stride, int64_t width, int64_t terms, double* panel,
                double* squares) {
  for (int64_t line = 0; line < width; ++line) {
    squares[line] += Eigen::Map<const Eigen::VectorXd>(lines + line * stride, terms).squaredNorm();
  }
  if (width % lanes == 0) {
    for (int64_t line = 0; line < width; line += lanes) {
      pack_square(lines + line * stride, stride, width, terms, panel + line);
    }
  } else {
    ei::gemm_pack_rhs<double, int64_t, ConstMatrix, row_panel, Eigen::ColMajor> pack;
    pack(panel, ConstMatrix(lines, stride), terms, width);
  }
}

void pack_term(const double* values, int64_t total, int64_t width, int64_t term, int64_t terms,
               double* panels, double* squares) {
  for_each_vector<Doubles>(total, [&](int64_t first, int64_t count) {
    const auto value = Doubles::load(values + first, count);
    multiply_add(value, value, Doubles::load(squares + first, count)).store(squares + first, count);
  });
  int64_t line = 0;
  const auto copy_panels = [&]<int64_t size>() {
    for (; line + size <= total; line += size) {
      __builtin_memcpy(panels + line * terms + term * size, values + line, size * sizeof(double));
    }
  };
  if (width == row_panel) copy_panels.operator()<row_panel>();
  copy_panels.operator()<column_panel>();
  copy_panels.operator()<2 * lanes>();
  copy_panels.operator()<lanes>();
}

template <class T>
[[gnu::flatten]] void combine_rows(const double* weights, const T* const* rows, int64_t terms,
                                   int64_t total, double* sums, double* magnitudes) {
  for_each_vector<Doubles>(total, [&](int64_t first, int64_t count) {
    auto sum = Doubles::load(sums + first, count);
    auto magnitude = Doubles::load(magnitudes + first, count);
    for (int64_t k = 0; k < terms; ++k) {
      const Doubles term = Doubles::load(rows[k] + first, count) * weights[k];
      sum = sum + term;
      magnitude = magnitude + abs(term);
    }
    sum.store(sums + first, count);
    magnitude.store(magnitudes + first, count);
  });
}

template <class T>
[[gnu::flatten]] void dot(const double* weights, const T* row, int64_t terms, double* sums,
                          double* magnitudes) {
  Doubles sum = -0.0;
  Doubles magnitude = 0;
  for_each_vector<Doubles>(terms, [&](int64_t first, int64_t count) {
    const Doubles term =
        Doubles::load(row + first, count) * Doubles::load(weights + first, count, -0.0);
    sum = sum + term;
    magnitude = magnitude + abs(term);
  });
  *sums += sum.sum();
  *magnitudes += magnitude.sum();
}

[[gnu::flatten]] void compensate(const double* terms, int64_t count, CompensatedSum<double>& sum) {
  int64_t done = 0;
  if (count >= 4 * Doubles::size) {
    CompensatedSum<Doubles> wide;
    for (; done + Doubles::size <= count; done += Doubles::size) {
      wide.add(Doubles::load(terms + done));
    }
    double highs[Doubles::size];
    double lows[Doubles::size];
    wide.high.store(highs);
    wide.low.store(lows);
    for (const double high : highs) sum.add(high);
    for (const double low : lows) sum.lose(CompensatedSum<double>::add_with_error(sum.low, low));
    sum.lose(wide.lost.sum());
  }
  for (; done < count; ++done) sum.add(terms[done]);
}

constexpr ProductLoops products{
    .row_panel = row_panel,
    .column_panel = column_panel,
    .lanes = lanes,
    .pack_lines = pack_lines,
    .pack_term = pack_term,
    .multiply = multiply,
    .compensate = compensate,
    .thin_f32 = {combine_rows<float>, dot<float>},
    .thin_f64 = {combine_rows<double>, dot<double>},
};

}  // namespace

const ProductLoops& product_loops() { return products; }

}  // namespace opref::simd::OPREF_LEVEL
