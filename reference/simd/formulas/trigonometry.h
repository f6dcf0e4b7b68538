#pragma once

#include "simd/formulas/formula.h"

namespace opref::formula {

struct Sin : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return sin(x); }
};

struct Cos : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return cos(x); }
};

struct Tan : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return tan(x); }
};

struct Asin : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return asin(x); }
};

struct Acos : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return acos(x); }
};

struct Atan : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return atan(x); }
};

struct Sinh : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return sinh(x); }
};

struct Cosh : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return cosh(x); }
};

struct Asinh : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return asinh(x); }
};

struct Acosh : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return acosh(x); }
};

struct Atanh : Formula<1, Rounding::tested> {
  static auto real(const auto& x) { return atanh(x); }
};

}  // namespace opref::formula
