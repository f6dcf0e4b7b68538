#pragma once

#include <array>
#include <span>
#include <utility>

#include "opref/reference/tensor.h"
#include "simd/formulas/formula.h"
#include "simd/loops.h"
#include "src/precise.h"

namespace opref::reference {

/// A formula of simd/formulas, with its type erased.
struct CompiledFormula {
  const simd::FormulaLoops* loops;
  /// Null unless its rounding is tested.
  Precise (*precise)(const double* arguments);
};

template <class F>
CompiledFormula compiled() {
  if constexpr (F::rounding == formula::Rounding::tested) {
    return {&simd::formula_loops<F>(), [](const double* values) {
              return [&]<size_t... i>(std::index_sequence<i...>) {
                return F::real(Precise(values[i])...);
              }(std::make_index_sequence<F::arity>{});
            }};
  }
  return {&simd::formula_loops<F>(), nullptr};
}

void apply(const CompiledFormula& formula, std::span<const Tensor* const> arguments, Tensor& out);

/// Applies formula `F` to each element, broadcasting the arguments to the shape of `out`, and
/// rounds correctly. The first argument's type picks the real or the integer form.
template <class F, class... Arguments>
  requires(sizeof...(Arguments) == F::arity)
void apply(Tensor& out, const Arguments&... arguments) {
  apply(compiled<F>(), std::array<const Tensor*, F::arity>{&arguments...}, out);
}

}  // namespace opref::reference
