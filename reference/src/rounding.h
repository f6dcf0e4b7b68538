#pragma once

#include <cstdint>

#include "opref/reference/function_ref.h"
#include "opref/reference/tensor.h"

/// @file
/// Correct rounding. A result is computed in double with an error bound; if both ends of that
/// interval round alike, that is the answer, however it was made. The rare others are redone.
/// A *settled* double is one that rounds to the output type as the exact result does.

namespace opref::reference {

/// The unit roundoff of double.
inline constexpr double unit_roundoff = 0x1p-53;

/// Lists each i at which an error of `scale * |magnitudes[i]|` could change how `values[i]` rounds
/// to the float `type`; returns how many. Infinities, NaN and all f64 results count as decided.
int64_t find_undecided(ElementType type, const double* values, const double* magnitudes,
                       double scale, int64_t count, int32_t* indices);

/// Whether all numbers within `error` of `value` round alike.
bool is_decided(ElementType type, double value, double error);

/// Writes `count` terms of a sum, from term `first` on.
using TermSource = FunctionRef<void(int64_t first, int64_t count, double* terms)>;

/// The sum of `count` terms over `divisor`, settled for `type`. Each term is a finite product of at
/// most two f32 values. As in IEEE 754, a zero sum is -0 only if all its terms are.
double settled_sum(int64_t count, TermSource source, ElementType type, double divisor = 1);

}  // namespace opref::reference
