#pragma once

#include <type_traits>
#include <utility>

#include "simd/formulas/formula.h"
#include "simd/lane_math.h"

/// @file
/// Turns a formula into its loops.

/// Provides a formula's loops at the level that is being compiled.
#define OPREF_DEFINE_FORMULA(Name)          \
  template const opref::simd::FormulaLoops& \
  opref::simd::OPREF_LEVEL::formula_loops<opref::formula::Name>()

namespace opref::simd::OPREF_LEVEL {

using formula::Rounding;

template <class F, class Indices = std::make_index_sequence<F::arity>>
struct Mapper;

template <class F, size_t... argument>
struct Mapper<F, std::index_sequence<argument...>> {
  template <class T>
  static constexpr bool has_real = requires(T x) { F::real(((void)argument, x)...); };
  template <class T>
  static constexpr bool has_integer = requires(T x) { F::integer(((void)argument, x)...); };
  template <class T>
  static constexpr bool has_narrow =
      sizeof(T) <= 4 && requires(T x) { F::narrow(((void)argument, x)...); };
  static constexpr bool is_predicate = requires(double x) { F::holds(((void)argument, x)...); };

  template <class T, Effort effort>
  [[gnu::flatten]] static void reals(const void* const* arguments, int64_t total, void* results) {
    using L = Lanes<T, effort>;
    const T* const from[] = {static_cast<const T*>(arguments[argument])...};
    const auto compute = [](auto... x) -> L {
      if constexpr (F::rounding == Rounding::settled && effort == Effort::quick) {
        return F::settled(x...);
      } else {
        return F::real(x...);
      }
    };
    for_each_vector<L>(total, [&](int64_t first, int64_t count) {
      const L result = compute(L::load(from[argument] + first, count)...);
      // CPUs disagree on the sign and payload of a NaN that they make.
      select(is_nan(result), L(__builtin_nan("")), result)
          .store(static_cast<T*>(results) + first, count);
    });
  }

  /// Plain code that the compiler vectorises, in lanes no wider than the formula needs. Elements
  /// are stored as `T` and mean a `Value`.
  template <class T, class Value = T>
  [[gnu::flatten]] static void scalars(const void* const* arguments, int64_t total, void* results) {
    const auto compute = [](auto... x) {
      if constexpr (is_predicate) {
        return F::holds(x...);
      } else if constexpr (has_narrow<Value>) {
        return static_cast<Value>(F::narrow(x...));
      } else {
        using Wide = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
        return static_cast<Value>(F::integer(static_cast<Wide>(x)...));
      }
    };
    const T* const from[] = {static_cast<const T*>(arguments[argument])...};
    auto* __restrict to = static_cast<std::conditional_t<is_predicate, uint8_t, T>*>(results);
    for (int64_t i = 0; i < total; ++i) to[i] = compute(static_cast<Value>(from[argument][i])...);
  }

  static constexpr FormulaLoops loops() {
    using enum ElementType;
    FormulaLoops loops{.is_predicate = is_predicate};
    const auto set = [&](ElementType type, MapLoop loop) {
      loops.stored[static_cast<size_t>(type)] = loop;
    };
    if constexpr (is_predicate) {
      set(f64, scalars<double>);
      set(f32, scalars<float>);
    } else if constexpr (has_real<Full>) {
      set(f64, reals<double, Effort::full>);
      if constexpr (F::rounding == Rounding::single) {
        set(f32, reals<float, Effort::full>);
      } else if constexpr (F::rounding == Rounding::tested || F::rounding == Rounding::settled) {
        loops.quick = reals<double, Effort::quick>;
      }
    }
    if constexpr (is_predicate || has_integer<int64_t>) {
      set(boolean, scalars<uint8_t, bool>);
      set(i64, scalars<int64_t>);
      set(i32, scalars<int32_t>);
      set(i16, scalars<int16_t>);
      set(i8, scalars<int8_t>);
      set(u64, scalars<uint64_t>);
      set(u32, scalars<uint32_t>);
      set(u16, scalars<uint16_t>);
      set(u8, scalars<uint8_t>);
    }
    return loops;
  }
};

template <class F>
const FormulaLoops& formula_loops() {
  static constexpr FormulaLoops loops = Mapper<F>::loops();
  return loops;
}

}  // namespace opref::simd::OPREF_LEVEL
