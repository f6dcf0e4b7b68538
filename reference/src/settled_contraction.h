#pragma once

#include <span>

#include "src/contraction.h"

namespace opref::reference {

/// Settles for `type` the `sums` that `contractor` has made of two operands in f64, whose values
/// fit f32. `magnitudes` are the same sums over absolute values.
void settle_contraction(const Contractor& contractor, const Labelled& a, const Labelled& b,
                        const Labels& output, const Tensor& magnitudes, ElementType type,
                        std::span<double> sums);

}  // namespace opref::reference
