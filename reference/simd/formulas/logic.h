#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

struct Equal : Predicate<2> {
  static bool holds(auto a, auto b) { return a == b; }
};

struct NotEqual : Predicate<2> {
  static bool holds(auto a, auto b) { return a != b; }
};

struct Less : Predicate<2> {
  static bool holds(auto a, auto b) { return a < b; }
};

struct LessEqual : Predicate<2> {
  static bool holds(auto a, auto b) { return a <= b; }
};

struct Greater : Predicate<2> {
  static bool holds(auto a, auto b) { return a > b; }
};

struct GreaterEqual : Predicate<2> {
  static bool holds(auto a, auto b) { return a >= b; }
};

struct BitwiseAnd : Formula<2, Rounding::single> {
  static auto integer(auto a, auto b) { return a & b; }
};

struct BitwiseOr : Formula<2, Rounding::single> {
  static auto integer(auto a, auto b) { return a | b; }
};

struct BitwiseXor : Formula<2, Rounding::single> {
  static auto integer(auto a, auto b) { return a ^ b; }
};

struct BitwiseNot : Formula<1, Rounding::single> {
  static auto integer(auto x) { return ~x; }
};

struct LogicalNot : Predicate<1> {
  static bool holds(auto x) { return x == 0; }
};

/// In both shifts a negative count reads as a huge one, which moves all bits out.
struct LeftShift : Formula<2, Rounding::single> {
  static uint64_t integer(uint64_t a, uint64_t count) { return count < 64 ? a << count : 0; }
  static uint32_t narrow(uint32_t a, uint32_t count) { return count < 32 ? a << count : 0; }
};

struct RightShift : Formula<2, Rounding::single> {
  static int64_t integer(int64_t a, uint64_t count) { return a >> (count < 63 ? count : 63); }
  static uint64_t integer(uint64_t a, uint64_t count) { return count < 64 ? a >> count : 0; }
  /// The smaller types are promoted to this one.
  static int32_t narrow(int32_t a, uint32_t count) { return a >> (count < 31 ? count : 31); }
  static uint32_t narrow(uint32_t a, uint32_t count) { return count < 32 ? a >> count : 0; }
};

struct IsNaN : Predicate<1> {
  static bool holds(auto x) { return x != x; }  // NOLINT(misc-redundant-expression)
};

struct IsFinite : Predicate<1> {
  static bool holds(auto x) { return x * 0 == 0; }
};

template <bool negative, bool positive>
struct IsInfinity : Predicate<1> {
  static bool holds(auto x) {
    return (negative && x == -__builtin_inff()) || (positive && x == __builtin_inff());
  }
};

using IsAnyInfinity = IsInfinity<true, true>;
using IsMinusInfinity = IsInfinity<true, false>;
using IsPlusInfinity = IsInfinity<false, true>;

}  // namespace opref::formula
