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

}  // namespace opref::formula
