#include "opref/reference/convert.h"

#include "opref/reference/codec.h"
#include "opref/reference/movement.h"
#include "opref/reference/parallel.h"
#include "simd/loops.h"
#include "src/blocks.h"

namespace opref::reference {
namespace {

/// The integer as a double that rounds to any narrower float as the integer itself does: bits
/// that do not fit set the last one that does.
double rounded_to_odd(uint64_t bits, bool is_signed) {
  const bool negative = is_signed && static_cast<int64_t>(bits) < 0;
  uint64_t magnitude = negative ? -bits : bits;
  constexpr uint64_t spare = (1 << 11) - 1;
  if (magnitude >> 53 != 0) magnitude = (magnitude | ((magnitude & spare) + spare)) & ~spare;
  return negative ? -static_cast<double>(magnitude) : static_cast<double>(magnitude);
}

template <Wide T>
void convert_through(const Tensor& x, int64_t first, int64_t count, Tensor& out) {
  Block<T> values;
  load(x, first, count, values.data());
  store(values.data(), count, out, first);
}

void convert_long_integers(const Tensor& x, int64_t first, int64_t count, Tensor& out) {
  Block<double> values;
  const uint64_t* bits = x.data<uint64_t>() + first;
  const bool has_sign = is_signed(x.type());
  for (int64_t i = 0; i < count; ++i) values[i] = rounded_to_odd(bits[i], has_sign);
  store(values.data(), count, out, first);
}

void widen_to_f32(const Tensor& x, int64_t first, int64_t count, Tensor& out) {
  simd::codec_of(x.type()).to_float(x.data<uint16_t>() + first, count, out.data<float>() + first);
}

void narrow_from_f32(const Tensor& x, int64_t first, int64_t count, Tensor& out) {
  simd::codec_of(out.type())
      .from_float(x.data<float>() + first, count, out.data<uint16_t>() + first);
}

auto block_converter(ElementType from, ElementType to) {
  if (to == ElementType::f32 && simd::codec_of(from).to_float != nullptr) return widen_to_f32;
  if (from == ElementType::f32 && simd::codec_of(to).from_float != nullptr) return narrow_from_f32;
  if (!is_real(from) && !is_real(to)) return convert_through<uint64_t>;
  const bool rounds_twice = is_integer(from) && traits(from).bits == 64 && to != ElementType::f64;
  return rounds_twice ? convert_long_integers : convert_through<double>;
}

}  // namespace

void convert(const Tensor& x, Tensor& out) {
  if (x.type() == out.type()) return copy(x, out);
  const auto convert_block = block_converter(x.type(), out.type());
  parallel_for(x.size(), 0.2, [&](int64_t begin, int64_t end) {
    for_each_block(begin, end,
                   [&](int64_t first, int64_t count) { convert_block(x, first, count, out); });
  });
}

Tensor converted(const Tensor& x, ElementType type) {
  if (x.type() == type) return x;
  Tensor result(type, x.shape());
  convert(x, result);
  return result;
}

}  // namespace opref::reference
