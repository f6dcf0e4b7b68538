#pragma once

#include <hwy/contrib/math/math-inl.h>
#include <sleef.h>

#include "simd/lanes.h"

/// @file
/// Functions on double vectors. Full effort is SLEEF, right on all doubles. Quick effort serves
/// results that are rounded to f32 or less. Highway's own functions return nonsense outside their
/// stated domain, and the rounding test would certify it: each use here guards that domain.

#if HWY_TARGET == HWY_AVX3
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##d8_##bound##avx512f(__VA_ARGS__)
#elif HWY_TARGET == HWY_AVX2
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##d4_##bound##avx2(__VA_ARGS__)
#elif HWY_TARGET == HWY_SCALAR
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##_##bound(__VA_ARGS__)
#else
#define OPREF_SLEEF(name, bound, ...) Sleef_##name##d2_##bound(__VA_ARGS__)
#endif

namespace opref::simd::OPREF_LEVEL {

using Quick = Lanes<double, Effort::quick>;
using Full = Lanes<double, Effort::full>;

inline Full exp(Full x) { return Full::Vector{OPREF_SLEEF(exp, u10, x.raw.raw)}; }

/// Within 1 ULP up to 706, and infinite above.
HWY_INLINE Quick exp(Quick x) {
  const Quick inside = hn::Exp(Quick::tag, select(x < -800, Quick(-800), x).raw);
  return select(x <= 706, inside, x * __builtin_inf());
}

}  // namespace opref::simd::OPREF_LEVEL
