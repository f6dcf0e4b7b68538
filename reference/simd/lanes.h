#pragma once

#include "simd/level.h"

/// @file
/// A vector of floats that formulas can treat as one number.

namespace opref::simd::OPREF_LEVEL {

/// How hard the functions of lane_math.h work.
enum class Effort : uint8_t { quick, full };

template <class T, Effort effort = Effort::full>
struct Lanes {
  using Tag = hn::ScalableTag<T>;
  using Vector = hn::Vec<Tag>;
  using Mask = hn::Mask<Tag>;
  static constexpr Tag tag{};
  static constexpr auto size = static_cast<int64_t>(hn::MaxLanes(tag));

  Vector raw;

  Lanes(Vector vector) : raw(vector) {}
  Lanes(double constant) : raw(hn::Set(tag, static_cast<T>(constant))) {}

  static Lanes load(const T* from) { return hn::LoadU(tag, from); }
  static Lanes load(const float* from)
    requires(sizeof(T) > sizeof(float))
  {
    return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<float, Tag>{}, from));
  }
  void store(T* to) const { hn::StoreU(raw, tag, to); }

  /// Loads up to `size` elements and touches no others; the remaining lanes get `filler`.
  template <class Source>
  static Lanes load(const Source* from, int64_t count, Source filler = 0) {
    if (count >= size) return load(from);
#if HWY_TARGET <= HWY_AVX3
    const hn::Rebind<Source, Tag> source;
    const auto inside = hn::FirstN(source, count);
    const auto loaded =
        hn::IfThenElse(inside, hn::MaskedLoad(inside, source, from), hn::Set(source, filler));
    if constexpr (sizeof(Source) == sizeof(T)) {
      return loaded;
    } else {
      return hn::PromoteTo(tag, loaded);
    }
#else
    Source padded[size];
    for (int64_t i = 0; i < size; ++i) padded[i] = i < count ? from[i] : filler;
    return load(padded);
#endif
  }
  void store(T* to, int64_t count) const {
    if (count >= size) return store(to);
    hn::SafeCopyN(count, tag, reinterpret_cast<const T*>(&raw), to);
  }

  T sum() const { return hn::GetLane(hn::SumOfLanes(tag, raw)); }

  friend Lanes operator+(Lanes a, Lanes b) { return hn::Add(a.raw, b.raw); }
  friend Lanes operator-(Lanes a, Lanes b) { return hn::Sub(a.raw, b.raw); }
  friend Lanes operator*(Lanes a, Lanes b) { return hn::Mul(a.raw, b.raw); }
  friend Lanes operator/(Lanes a, Lanes b) { return hn::Div(a.raw, b.raw); }
  friend Lanes operator-(Lanes a) { return hn::Neg(a.raw); }
  friend Mask operator==(Lanes a, Lanes b) { return hn::Eq(a.raw, b.raw); }
  friend Mask operator<(Lanes a, Lanes b) { return hn::Lt(a.raw, b.raw); }
  friend Mask operator>(Lanes a, Lanes b) { return hn::Gt(a.raw, b.raw); }
  friend Mask operator<=(Lanes a, Lanes b) { return hn::Le(a.raw, b.raw); }
  friend Mask operator>=(Lanes a, Lanes b) { return hn::Ge(a.raw, b.raw); }

  friend Mask is_nan(Lanes a) { return hn::Not(hn::Eq(a.raw, a.raw)); }
  friend Lanes select(Mask mask, Lanes yes, Lanes no) {
    return hn::IfThenElse(mask, yes.raw, no.raw);
  }
  friend Lanes abs(Lanes a) { return hn::Abs(a.raw); }
  /// a * b + c, fused on the levels that can.
  friend Lanes multiply_add(Lanes a, Lanes b, Lanes c) { return hn::MulAdd(a.raw, b.raw, c.raw); }

  /// Whether an error of 4 ULPs could change how some lane of doubles rounds to f32 or below: every
  /// rounding boundary of those types has at most 25 significant bits.
  friend bool any_near_boundary(Lanes a) {
    const hn::RebindToSigned<Tag> bits;
    const auto raised = hn::Add(hn::BitCast(bits, a.raw), hn::Set(bits, 4));
    const auto tail = hn::And(raised, hn::Set(bits, (1 << (53 - 25)) - 1));
    return !hn::AllTrue(bits, hn::Gt(tail, hn::Set(bits, 8)));
  }
  /// Exactly what the finite sum `a + b` loses to rounding (Knuth's TwoSum).
  friend Lanes sum_error(Lanes a, Lanes b) {
    const Lanes sum = a + b;
    const Lanes added = sum - a;
    return (a - (sum - added)) + (b - added);
  }
  /// A finite `a + b`, truncated, with the last bit set if that lost anything. A float two or more
  /// bits narrower rounds it as it would the exact sum.
  friend Lanes sum_to_odd(Lanes a, Lanes b) {
    const hn::RebindToUnsigned<Tag> bits;
    const Lanes sum = a + b;
    const Lanes error = sum_error(a, b);
    const auto overshot =
        hn::ShiftRight<8 * sizeof(T) - 1>(hn::BitCast(bits, hn::Xor(sum.raw, error.raw)));
    const auto truncated = hn::Sub(hn::BitCast(bits, sum.raw), overshot);
    return select(error == 0, sum, hn::BitCast(tag, hn::Or(truncated, hn::Set(bits, 1))));
  }

  /// As IEEE 754-2019: NaN wins, with any payload, and -0 is below +0.
  friend Lanes minimum(Lanes a, Lanes b) {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
    // On NaN or two zeros x86 gives its second operand, so these hold both, and OR picks well.
    return hn::Or(hn::Min(a.raw, b.raw), hn::Min(b.raw, a.raw));
#else
    return select(a == b, hn::Or(a.raw, b.raw), select(hn::Or(a < b, is_nan(a)), a, b));
#endif
  }
  friend Lanes maximum(Lanes a, Lanes b) { return -minimum(-a, -b); }
};

/// Calls `step(first, count)` for each vector of `total` elements. Full vectors get a constant
/// count, so that the partial loads and stores of `Lanes` cost nothing there.
template <class L>
HWY_INLINE void for_each_vector(int64_t total, const auto& step) {
  int64_t first = 0;
  for (; first + L::size <= total; first += L::size) step(first, L::size);
  if (first < total) step(first, total - first);
}

}  // namespace opref::simd::OPREF_LEVEL
