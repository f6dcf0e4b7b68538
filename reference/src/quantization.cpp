#include "opref/reference/quantization.h"

#include <algorithm>

#include "opref/reference/codec.h"
#include "opref/reference/parallel.h"
#include "simd/formulas/quantization.h"
#include "src/block_reader.h"
#include "src/elementwise.h"

namespace opref::reference {
namespace {

/// Holds a difference of f32 values times 2^53, and tells its quotient by another from a tie.
constexpr int exact_level_precision = 768;

/// One element's x, input limits and output limits.
using Point = std::array<double, 5>;

double settled_level(const Point& point, double steps, ElementType type) {
  const double x = point[0];
  if (x <= point[1] && x <= point[2]) return point[3];
  if (x > point[1] && x > point[2]) return point[4];
  return settle(type, exact_level_precision, [&] {
    const Precise low = point[1];
    const Precise level = Precise::of(mpfr_rint, (x - low) * steps / (point[2] - low));
    mpfr_clear_inexflag();  // The level is exact, whatever came before it.
    return (point[3] * (steps - level) + point[4] * level) / steps;
  });
}

/// For more levels than double can multiply by exactly.
void quantize_finely(const std::array<const Tensor*, 5>& operands, double steps, Tensor& out) {
  parallel_for(out.size(), 2000, [&](int64_t begin, int64_t end) {
    std::array<BlockReader<double>, 5> readers;
    for (size_t i = 0; i < readers.size(); ++i) {
      readers[i].open(*operands[i], out.shape(), out.size());
    }
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      std::array<const double*, 5> blocks{};
      for (size_t i = 0; i < readers.size(); ++i) blocks[i] = readers[i].read(first, count);
      Block<double> results;
      for (int64_t at = 0; at < count; ++at) {
        Point point{};
        std::ranges::transform(blocks, point.begin(), [&](const double* x) { return x[at]; });
        results[at] = settled_level(point, steps, out.type());
      }
      store(results.data(), count, out, first);
    });
  });
}

}  // namespace

void fake_quantize(const Tensor& x, const Limits& from, const Limits& to, int64_t levels,
                   Tensor& out) {
  const auto steps = static_cast<double>(levels - 1);
  if (steps > formula::FakeQuantize::most_steps && out.type() != ElementType::f64) {
    return quantize_finely({&x, &from.low, &from.high, &to.low, &to.high}, steps, out);
  }
  apply<formula::FakeQuantize>(out, x, from.low, from.high, to.low, to.high,
                               make_tensor(ElementType::f64, {}, {steps}));
}

void fake_convert(const Tensor& x, const Tensor& scale, const Tensor& shift, ElementType type,
                  Tensor& out) {
  if (type == ElementType::f8e4m3) return apply<formula::FakeE4M3>(out, x, scale, shift);
  apply<formula::FakeE5M2>(out, x, scale, shift);
}

}  // namespace opref::reference
