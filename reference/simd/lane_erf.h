#pragma once

#include "simd/lane_math.h"

/// @file
/// The error function and its relatives on double vectors.

namespace opref::simd::OPREF_LEVEL {

inline Full erf(Full x) { return Full::Vector{OPREF_SLEEF(erf, u10, x.raw.raw)}; }
inline Full erfc(Full x) { return Full::Vector{OPREF_SLEEF(erfc, u15, x.raw.raw)}; }

// The rational functions below are least-squares fits of the relative error at 50 Chebyshev
// nodes, in 120 digits: five rounds of the linear problem P - f Q = 0, each weighted by the round
// before (Sanathanan and Koerner's iteration). All coefficients are positive, so nothing cancels.

/// Within 2^-46. The fit is of erf(x) / x in x^2, up to 5.5, where erf is within 2^-47 of 1.
HWY_INLINE Quick erf(Quick x) {
  constexpr double above[] = {3.566272867395716e-14,  3.555002678620559e-11, 3.4303373872021957e-09,
                              1.0750698589965111e-07, 3.014121677843422e-06, 4.750524445028016e-05,
                              0.0007761962654059196,  0.006416663656130786,  0.06433127921276655,
                              0.21497553599334557,    1.1283791670955186};
  constexpr double below[] = {1.6969985846680605e-12,
                              4.317356419498288e-10,
                              2.0186568108845115e-08,
                              5.936851770716049e-07,
                              1.2502644475820966e-05,
                              0.0001976559824740524,
                              0.002363796120930562,
                              0.020987408323894775,
                              0.1316289256643418,
                              0.5238504416446466,
                              1.0};
  const Quick z = select(abs(x) > 5.5, with_sign_of(5.5, x), x);
  return z * polynomial(z * z, above) / polynomial(z * z, below);
}

/// Within 2^-43.5 up to 10.5, and below 2^-162 from there on. The fit is of erfc(x) e^(x^2), to
/// 2^-45.6. Rounding x^2 adds up to 2^-47, and the exponential its own error.
HWY_INLINE Quick erfc(Quick x) {
  constexpr double above[] = {0.000743648411962464, 0.010704037503119105, 0.0738318086423145,
                              0.31167251645168254,  0.8652623482950249,   1.5837162052565454,
                              1.7903773313595712,   0.9999999999999819};
  constexpr double below[] = {0.0013180825094545494, 0.01897241126201901, 0.1315225537259603,
                              0.5619105998370224,    1.5984205175522592,  3.0736880270442355,
                              3.877180232066967,     2.9187564984512218,  1.0};
  const Quick z = select(abs(x) > 20, 20, abs(x));
  const Quick tail = formula_exp(-z * z) * (polynomial(z, above) / polynomial(z, below));
  return select(x < 0, 2 - tail, tail);
}

/// erfinv inside its domain: within 2^-46 on f32 values, and within 2^-18 on the doubles that lie
/// nearer to 1. The fit is of erfinv(x) / x in -ln(1 - x^2), up to 16.
template <Effort effort>
HWY_INLINE auto fitted_erfinv(Lanes<double, effort> x) {
  constexpr double above[] = {
      5.637202717272627e-12,  2.268687455420768e-09,  6.684928847862295e-08, 1.4227489266984002e-06,
      2.2309654759565294e-05, 0.00026292422495550127, 0.0023789176134292496, 0.016680796868205745,
      0.08812244624850188,    0.32784659615463535,    0.8862269254527518};
  constexpr double below[] = {1.7531934860132133e-10, 1.598086469250124e-08,
                              2.6924975487619233e-07, 7.2872121679033344e-06,
                              6.440674901227854e-05,  0.001089790335392075,
                              0.0048390470880033225,  0.05809358803503361,
                              0.10813588130429709,    1.0};
  const auto depth = -log((1 - x) * (1 + x));
  return x * (polynomial(depth, above) / polynomial(depth, below));
}

HWY_INLINE Quick erfinv(Quick x) {
  return select(abs(x) == 1, x * __builtin_inf(), fitted_erfinv(x));
}

/// Two of Halley's steps, each of which cubes the fit's error.
inline Full erfinv(Full x) {
  const Full size = abs(x);
  Full y = fitted_erfinv(size);
  for (int i = 0; i < 2; ++i) {
    const Full excess = select(size < 0.5, erf(y) - size, (1 - size) - erfc(y));
    const Full step = excess * exp(y * y) * (0.5 / std::numbers::inv_sqrtpi);
    y = y - step / (1 + y * step);
  }
  return with_sign_of(select(size == 1, __builtin_inf(), y), x);
}

}  // namespace opref::simd::OPREF_LEVEL
