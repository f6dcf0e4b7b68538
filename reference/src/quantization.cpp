#include "opref/reference/quantization.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "simd/formulas/quantization.h"
#include "src/block_reader.h"
#include "src/elementwise.h"

namespace opref::reference {
namespace {

/// Holds a difference of f32 values times 2^53, and tells its quotient by another from a tie.
constexpr int exact_level_precision = 768;

/// Fewer consecutive elements with the same limits do not repay finding their table.
constexpr int64_t least_shared_run = 32;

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

/// The shape that the limits broadcast to together, at the rank of `shape`.
Shape shape_of_limits(const Limits& from, const Limits& to, const Shape& shape) {
  Shape joint(shape.size(), 1);
  for (const Tensor* limit : {&from.low, &from.high, &to.low, &to.high}) {
    std::transform(limit->shape().rbegin(), limit->shape().rend(), joint.rbegin(), joint.rbegin(),
                   [](int64_t a, int64_t b) { return std::max(a, b); });
  }
  return joint;
}

/// Whether clipping gives the same bits as the first or the last level, and f32 holds the scale.
bool is_ordinary(const formula::SharedLimits& limits) {
  const auto is_plain = [](double y) { return std::isfinite(y) && (y != 0 || !std::signbit(y)); };
  const double width = limits.high - limits.low;
  return 0x1p-100 < width && width < 0x1p100 && is_plain(limits.out_low) &&
         is_plain(limits.out_high);
}

/// The usual case: f32, and ranges for the tensor or its channels. Returns whether it applies.
bool quantize_by_tables(const Tensor& x, const Limits& from, const Limits& to, int64_t levels,
                        Tensor& out) {
  const bool is_f32 = x.type() == ElementType::f32 && out.type() == ElementType::f32;
  if (!is_f32 || levels > formula::SharedLimits::most_levels || out.size() == 0) return false;
  const Shape joint = shape_of_limits(from, to, out.shape());
  size_t shared_from = joint.size();
  while (shared_from > 0 && joint[shared_from - 1] == 1) --shared_from;
  const int64_t run = out.extent(shared_from, out.rank());
  const int64_t count = element_count(joint);
  if (run < least_shared_run || 2 * count * levels > out.size()) return false;

  // Each range's results come from quantizing the levels' own numbers.
  const auto steps = static_cast<double>(levels - 1);
  std::vector<double> numbers(levels);
  std::iota(numbers.begin(), numbers.end(), 0);
  Shape table_shape = joint;
  table_shape.back() = levels;
  Tensor tables(ElementType::f32, table_shape);
  const Tensor last = make_tensor(ElementType::f64, {}, {steps});
  apply<formula::FakeQuantize>(tables, make_tensor(ElementType::f64, {levels}, numbers),
                               make_tensor(ElementType::f64, {}, {0.0}), last, to.low, to.high,
                               last);

  std::vector<formula::SharedLimits> ranges(count, {.steps = steps});
  const auto fill = [&](const Tensor& limit, double formula::SharedLimits::* member) {
    Tensor repeated(limit.type(), joint);
    broadcast(limit, repeated);
    const std::vector<double> values = to_vector<double>(repeated);
    for (int64_t i = 0; i < count; ++i) ranges[i].*member = values[i];
  };
  fill(from.low, &formula::SharedLimits::low);
  fill(from.high, &formula::SharedLimits::high);
  fill(to.low, &formula::SharedLimits::out_low);
  fill(to.high, &formula::SharedLimits::out_high);
  if (!std::ranges::all_of(ranges, is_ordinary)) return false;
  for (int64_t i = 0; i < count; ++i) ranges[i].results = tables.data<float>() + i * levels;

  const Layout layout = broadcast_layout(joint, out.shape());
  const simd::MapLoop loop =
      simd::formula_loops<formula::SharedLimits>().stored[static_cast<size_t>(ElementType::f32)];
  parallel_for(out.size(), 0.3, [&](int64_t begin, int64_t end) {
    for (int64_t first = begin; first < end;) {
      const int64_t size = std::min(run - first % run, end - first);
      const std::array<const void*, 2> arguments{x.data<float>() + first,
                                                 &ranges[layout.locate(first, out.shape())]};
      loop(arguments.data(), size, out.data<float>() + first);
      first += size;
    }
  });
  return true;
}

}  // namespace

void fake_quantize(const Tensor& x, const Limits& from, const Limits& to, int64_t levels,
                   Tensor& out) {
  if (quantize_by_tables(x, from, to, levels, out)) return;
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
