#include <bit>
#include <cmath>
#include <numeric>

#include "opref/reference/convert.h"
#include "opref/reference/movement.h"
#include "support.h"

namespace opref {
namespace {

TEST(Codec, PacksAsIrDoes) {
  EXPECT_EQ(to_bytes(make_tensor(u1, {9}, {1, 0, 0, 0, 0, 0, 1, 1, 1})), "\x83\x80");
  EXPECT_EQ(to_bytes(make_tensor(u2, {5}, {1, 2, 3, 0, 1})), "\x39\x01");
  EXPECT_EQ(to_bytes(make_tensor(u3, {9}, {1, 2, 3, 4, 5, 6, 7, 0, 5})), "\xd1\x58\x1f\x05");
  EXPECT_EQ(to_bytes(make_tensor(u6, {5}, {1, 2, 63, 32, 5})), "\x81\xf0\x83\x05");
  EXPECT_EQ(to_bytes(make_tensor(i4, {3}, {-1, 2, -8})), "\x2f\x08");
  EXPECT_EQ(to_bytes(make_tensor(f4e2m1, {2}, {1.5, -6})), "\xf3");
  EXPECT_EQ(to_bytes(make_tensor(nf4, {2}, {0, 1})), "\xf7");
}

TEST(Codec, WritesPackedRunsWithoutTouchingNeighbours) {
  for (const ElementType type : {u1, u2, u3, u4, u6}) {
    const auto highest = static_cast<double>(highest_integer(type));
    for (int64_t first = 0; first < 10; ++first) {
      for (int64_t count = 0; count < 20; ++count) {
        std::vector<double> expected(30, highest);
        Tensor tensor = make_tensor(type, {30}, expected);
        std::fill_n(expected.begin() + first, count, 0);
        store(&expected[first], count, tensor, first);
        ASSERT_EQ(to_vector<double>(tensor), expected);
      }
    }
  }
}

/// The type's finite values from zero up, by decoding every code.
std::vector<double> magnitudes(ElementType type) {
  const int bits = traits(type).bits;
  std::vector<double> codes(1 << (bits - 1));
  std::iota(codes.begin(), codes.end(), 0);
  const Tensor stored = make_tensor(find_element_type(fmt::format("u{}", bits)).value_or(dynamic),
                                    {std::ssize(codes)}, codes);
  std::vector<double> values = to_vector<double>(Tensor(type, stored.shape(), stored.data()));
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  return values;
}

TEST(Codec, RoundsAtEveryBoundaryOfTheSmallFloats) {
  for (const ElementType type : {f16, bf16, f8e4m3, f8e5m2, f4e2m1}) {
    const std::vector<double> values = magnitudes(type);
    ASSERT_EQ(values[1], std::ldexp(1, traits(type).min_exponent - traits(type).precision + 1));
    ASSERT_EQ(values.back(), traits(type).largest);
    std::vector<double> inputs;
    std::vector<double> expected;
    for (size_t code = 0; code + 1 < values.size(); ++code) {
      const double low = values[code];
      const double high = values[code + 1];
      const double tie = (low + high) / 2;
      inputs.insert(inputs.end(), {low, std::nextafter(tie, low), tie, -std::nextafter(tie, high)});
      expected.insert(expected.end(), {low, low, code % 2 == 0 ? low : high, -high});
    }
    EXPECT_EQ(to_vector<double>(make_tensor(type, {std::ssize(inputs)}, inputs)), expected);
  }
}

TEST(Codec, ConvertsF32DirectlyAsItDoesThroughF64) {
  using reference::converted;
  // Every f16 and bf16 value, each tie between two, and their f32 neighbours.
  std::vector<uint32_t> bits;
  for (uint32_t upper = 0; upper < 1 << 20; ++upper) {
    bits.insert(bits.end(), {upper << 12, (upper << 12) + 1, (upper << 12) - 1});
  }
  const Tensor floats(f32, {std::ssize(bits)}, bits.data());
  const Tensor doubles = converted(floats, f64);
  for (const ElementType type : {f16, bf16}) {
    EXPECT_TRUE(same(converted(floats, type), converted(doubles, type)));
    const Tensor codes(type, {std::ssize(bits)}, bits.data());
    EXPECT_TRUE(same(converted(codes, f32), converted(converted(codes, f64), f32)));
  }
}

TEST(Codec, MovementKeepsNanPayloadsAndArithmeticDoesNot) {
  const uint32_t signalling = 0xFF800001;
  const Tensor nan(f32, {1}, &signalling);
  EXPECT_EQ(*reference::copied(nan).data<uint32_t>(), signalling);
  EXPECT_EQ(*reference::converted(nan, bf16).data<uint16_t>(), 0x7FC0);
}

TEST(Codec, AnyNonZeroByteIsTrue) {
  const uint8_t byte = 0x40;
  EXPECT_EQ(element<int64_t>(Tensor(boolean, {}, &byte), 0), 1);
}

TEST(Tensor, RefusesSizesBeyondItsLimits) {
  EXPECT_NE(error_of([] { Tensor(f32, {1 << 30, 1 << 30, 1 << 30}); }), "");
  EXPECT_NE(error_of([] { Tensor(f32, {-1}); }), "");
  EXPECT_NE(error_of([] { Tensor(f32, Shape(max_rank + 1, 1)); }), "");
}

}  // namespace
}  // namespace opref
