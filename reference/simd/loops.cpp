// Each element type's codec, as branch-free scalar code that the compiler vectorises.

#include "simd/loops.h"

#include <type_traits>

#include "simd/lanes.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

constexpr double infinity = __builtin_inf();
constexpr double quiet_nan = __builtin_nan("");
constexpr uint64_t sign_bit = uint64_t{1} << 63;

constexpr uint64_t bits_of(double value) { return __builtin_bit_cast(uint64_t, value); }
constexpr double from_bits(uint64_t bits) { return __builtin_bit_cast(double, bits); }
constexpr uint64_t exponent_field(int exponent) { return uint64_t(1023 + exponent) << 52; }

struct Float64 {
  using Code = double;
  static double decode(Code code) { return code; }
  static Code encode(double value) { return value == value ? value : quiet_nan; }
};

struct Float32 {
  using Code = uint32_t;
  static double decode(Code code) { return __builtin_bit_cast(float, code); }
  static Code encode(double value) {
    const auto rounded = static_cast<float>(value);
    return rounded == rounded ? __builtin_bit_cast(Code, rounded) : 0x7FC00000;
  }
};

/// The floats below f32. Magnitudes that overflow get code `overflow`, and NaN gets `nan`.
/// Narrowing is direct: a detour through `float` would round twice.
template <ElementType type, uint64_t overflow, uint64_t nan>
struct SmallFloat {
  static constexpr ElementTraits format = traits(type);
  static constexpr int mantissa = format.precision - 1;
  static constexpr int dropped = 52 - mantissa;
  static constexpr uint64_t least_normal = exponent_field(format.min_exponent);
  static constexpr uint64_t sign = uint64_t{1} << (format.bits - 1);
  static constexpr bool has_nan = type != ElementType::f4e2m1;
  static constexpr bool has_infinity = overflow != nan;
  using Code = std::conditional_t<(format.bits > 8), uint16_t, uint8_t>;

  static double decode(Code code) {
    const uint64_t magnitude = code & (sign - 1);
    const double scaled = from_bits((magnitude << dropped) + least_normal);
    double value = magnitude >> mantissa == 0 ? scaled - from_bits(least_normal) : scaled / 2;
    if (has_nan) value = magnitude >= overflow ? quiet_nan : value;
    if (has_infinity) value = magnitude == overflow ? infinity : value;
    return from_bits(bits_of(value) | (code & sign) << (64 - format.bits));
  }

  static Code encode(double value) {
    double magnitude = __builtin_fabs(value);
    magnitude = magnitude < 0x1p200 ? magnitude : 0x1p200;
    const double normal = magnitude > from_bits(least_normal) ? magnitude : from_bits(least_normal);
    const uint64_t binade = bits_of(normal) & bits_of(infinity);
    // In a sum with this power of two, the last place is the type's: the hardware rounds, and the
    // sum's low bits count the steps.
    const uint64_t anchor = binade + (uint64_t{dropped} << 52);
    const uint64_t steps = bits_of(magnitude + from_bits(anchor)) - anchor;
    const auto unbounded = static_cast<int64_t>(((binade - least_normal) >> dropped) + steps);
    const uint64_t code = unbounded < int64_t{overflow} ? unbounded : overflow;
    const uint64_t with_sign = code | (bits_of(value) & sign_bit) >> (64 - format.bits);
    const bool is_nan = value != value || (has_nan && code == nan);
    return static_cast<Code>(is_nan ? nan : with_sign);
  }
};

/// f8e8m0: the nearest power of two, ties to the even code.
struct PowerOfTwo {
  using Code = uint8_t;
  static double decode(Code code) {
    return code == 0xFF ? quiet_nan : from_bits(exponent_field(code - 127));
  }
  static Code encode(double value) {
    if (value != value) return 0xFF;
    if (value <= 0x1p-127) return 0;
    if (value >= 0x1p127) return 0xFE;
    const uint64_t scaled = bits_of(value) - exponent_field(-127);
    return static_cast<Code>((scaled + (uint64_t{1} << 51) - 1 + (scaled >> 52 & 1)) >> 52);
  }
};

/// nf4: the nearest of 16 quantiles, ties to the even code. NaN gives 0.
struct NormalFloat {
  using Code = uint8_t;
  static constexpr float table[16] = {-1.0F,        -0.6961928F,  -0.52507305F,  -0.3949175F,
                                      -0.28444138F, -0.18477343F, -0.091050036F, 0.0F,
                                      0.0795803F,   0.1609302F,   0.2461123F,    0.33791524F,
                                      0.44070983F,  0.562617F,    0.72295684F,   1.0F};
  static double decode(Code code) { return table[code]; }
  static Code encode(double value) {
    if (value != value) return 7;
    Code code = 0;
    for (int below = 0; below < 15; ++below) {
      const double middle = (double{table[below]} + table[below + 1]) / 2;
      if (value > middle || (value == middle && below % 2 == 1)) ++code;
    }
    return code;
  }
};

struct Boolean {
  using Code = uint8_t;
  static uint64_t widen(Code code) { return code != 0 ? 1 : 0; }
  static Code wrap(uint64_t value) { return value != 0 ? 1 : 0; }
  static double decode(Code code) { return code != 0 ? 1 : 0; }
  static Code encode(double value) { return value != 0 ? 1 : 0; }
};

template <ElementType type, class Storage>
struct Integer {
  using Code = Storage;
  static constexpr int spare_bits = 8 * int{sizeof(Code)} - traits(type).bits;
  static constexpr auto lowest = static_cast<Code>(lowest_integer(type));
  static constexpr auto highest = static_cast<Code>(highest_integer(type));

  static Code value_of(Code code) {
    return static_cast<Code>(static_cast<Code>(code << spare_bits) >> spare_bits);
  }
  static uint64_t widen(Code code) { return static_cast<uint64_t>(value_of(code)); }
  static Code wrap(uint64_t value) { return static_cast<Code>(value); }
  static double decode(Code code) { return static_cast<double>(value_of(code)); }
  static Code encode(double value) {
    const bool inside = value > double{lowest} && value < static_cast<double>(highest);
    const auto truncated = static_cast<Code>(inside ? value : 0.0);
    const Code floored = value <= double{lowest} ? lowest : truncated;
    return value >= static_cast<double>(highest) ? highest : floored;
  }
};

template <auto convert, class From, class To>
void convert_all(const From* __restrict from, int64_t count, To* __restrict to) {
  for (int64_t i = 0; i < count; ++i) to[i] = convert(from[i]);
}

template <class Type>
int64_t find_undecided(const double* values, const double* magnitudes, double scale, int64_t count,
                       int32_t* indices) {
  const auto spread = [&](int64_t i) -> uint32_t {
    const double value = __builtin_fabs(values[i]);
    const double error = scale * __builtin_fabs(magnitudes[i]);
    // Both ends are NaN, or both infinite, where the value is not finite.
    const double margin = value < infinity ? error : 0.0;
    return Type::encode(value - margin) ^ Type::encode(value + margin);
  };
  uint32_t any = 0;
  for (int64_t i = 0; i < count; ++i) any |= spread(i);
  if (any == 0) return 0;
  int64_t found = 0;
  for (int64_t i = 0; i < count; ++i) indices[i] = static_cast<int32_t>(spread(i));
  for (int64_t i = 0; i < count; ++i) {
    if (indices[i] != 0) indices[found++] = static_cast<int32_t>(i);
  }
  return found;
}

template <class Type>
constexpr Codec real_codec() {
  using Code = typename Type::Code;
  Codec codec{};
  codec.to_double = [](const void* codes, int64_t count, double* values) {
    convert_all<Type::decode>(static_cast<const Code*>(codes), count, values);
  };
  codec.from_double = [](const double* values, int64_t count, void* codes) {
    convert_all<Type::encode>(values, count, static_cast<Code*>(codes));
  };
  return codec;
}

template <class Type>
constexpr Codec tested_codec() {
  Codec codec = real_codec<Type>();
  codec.find_undecided = find_undecided<Type>;
  return codec;
}

using Half = SmallFloat<ElementType::f16, 0x7C00, 0x7E00>;
using Brain = SmallFloat<ElementType::bf16, 0x7F80, 0x7FC0>;

float without_payload(float value) { return value == value ? value : __builtin_nanf(""); }

/// bf16 is the upper half of f32.
constexpr Codec brain_codec() {
  Codec codec = tested_codec<Brain>();
  codec.to_float = [](const void* codes, int64_t count, float* values) {
    constexpr auto widen = [](uint32_t code) {
      return without_payload(__builtin_bit_cast(float, code << 16));
    };
    convert_all<widen>(static_cast<const uint16_t*>(codes), count, values);
  };
  codec.from_float = [](const float* values, int64_t count, void* codes) {
    constexpr auto narrow = [](float value) {
      const auto bits = __builtin_bit_cast(uint32_t, without_payload(value));
      return static_cast<uint16_t>((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
    };
    convert_all<narrow>(values, count, static_cast<uint16_t*>(codes));
  };
  return codec;
}

/// Only with these instructions are Highway's f16 conversions IEEE's.
constexpr Codec half_codec() {
  Codec codec = tested_codec<Half>();
#ifdef __F16C__
  using Floats = Lanes<float>;
  using Halves = hn::Rebind<hwy::float16_t, Floats::Tag>;
  codec.to_float = [](const void* codes, int64_t count, float* values) {
    int64_t i = 0;
    for (; i + Floats::size <= count; i += Floats::size) {
      const Floats wide = hn::PromoteTo(
          Floats::tag, hn::LoadU(Halves{}, static_cast<const hwy::float16_t*>(codes) + i));
      select(is_nan(wide), quiet_nan, wide).store(values + i);
    }
    for (; i < count; ++i) {
      values[i] =
          without_payload(static_cast<float>(Half::decode(static_cast<const uint16_t*>(codes)[i])));
    }
  };
  codec.from_float = [](const float* values, int64_t count, void* codes) {
    int64_t i = 0;
    for (; i + Floats::size <= count; i += Floats::size) {
      const Floats wide = Floats::load(values + i);
      hn::StoreU(hn::DemoteTo(Halves{}, select(is_nan(wide), quiet_nan, wide).raw), Halves{},
                 static_cast<hwy::float16_t*>(codes) + i);
    }
    for (; i < count; ++i) static_cast<uint16_t*>(codes)[i] = Half::encode(values[i]);
  };
#endif
  return codec;
}

template <class Type>
constexpr Codec integer_codec() {
  using Code = typename Type::Code;
  Codec codec = real_codec<Type>();
  codec.to_integer = [](const void* codes, int64_t count, uint64_t* values) {
    convert_all<Type::widen>(static_cast<const Code*>(codes), count, values);
  };
  codec.from_integer = [](const uint64_t* values, int64_t count, void* codes) {
    convert_all<Type::wrap>(values, count, static_cast<Code*>(codes));
  };
  return codec;
}

using enum ElementType;

// In the order of ElementType.
constexpr Codec codecs[] = {
    {},
    integer_codec<Boolean>(),
    real_codec<Float64>(),
    tested_codec<Float32>(),
    half_codec(),
    brain_codec(),
    tested_codec<SmallFloat<f8e4m3, 0x7F, 0x7F>>(),
    tested_codec<SmallFloat<f8e5m2, 0x7C, 0x7E>>(),
    tested_codec<SmallFloat<f4e2m1, 0x7, 0x7>>(),
    real_codec<PowerOfTwo>(),
    real_codec<NormalFloat>(),
    integer_codec<Integer<i64, int64_t>>(),
    integer_codec<Integer<i32, int32_t>>(),
    integer_codec<Integer<i16, int16_t>>(),
    integer_codec<Integer<i8, int8_t>>(),
    integer_codec<Integer<i4, int8_t>>(),
    integer_codec<Integer<u64, uint64_t>>(),
    integer_codec<Integer<u32, uint32_t>>(),
    integer_codec<Integer<u16, uint16_t>>(),
    integer_codec<Integer<u8, uint8_t>>(),
    integer_codec<Integer<u6, uint8_t>>(),
    integer_codec<Integer<u4, uint8_t>>(),
    integer_codec<Integer<u3, uint8_t>>(),
    integer_codec<Integer<u2, uint8_t>>(),
    integer_codec<Integer<u1, uint8_t>>(),
    {},
};
static_assert(std::extent_v<decltype(codecs)> == element_traits.size());

void fill(uint64_t word, int64_t bytes, void* to) {
  const hn::ScalableTag<uint64_t> tag;
  const auto words = hn::Set(tag, word);
  for (int64_t done = 0; done < bytes; done += sizeof words) {
    __builtin_memcpy(static_cast<char*>(to) + done, &words, sizeof words);
  }
}

}  // namespace

const BasicLoops& basic_loops() {
  static constexpr BasicLoops loops{codecs, fill};
  return loops;
}

}  // namespace opref::simd::OPREF_LEVEL
