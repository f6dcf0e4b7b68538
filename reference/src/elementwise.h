#pragma once

#include <array>
#include <span>
#include <utility>

#include "opref/reference/tensor.h"
#include "simd/formulas.h"
#include "src/precise.h"

namespace opref::reference {

/// A formula of formulas.h, with its type erased.
struct CompiledFormula {
  size_t index;
  /// Null unless its rounding is tested.
  Precise (*precise)(const double* arguments);
};

void apply(const CompiledFormula& formula, std::span<const Tensor* const> arguments, Tensor& out);

/// Applies formula `F` to each element, broadcasting the arguments to the shape of `out`, and
/// rounds correctly. The first argument's type picks the real or the integer form.
template <class F, class... Arguments>
  requires(sizeof...(Arguments) == F::arity)
void apply(Tensor& out, const Arguments&... arguments) {
  CompiledFormula compiled{formula::formula_index<F>, nullptr};
  if constexpr (F::rounding == formula::Rounding::tested) {
    compiled.precise = [](const double* values) {
      return [&]<size_t... i>(std::index_sequence<i...>) {
        return F::real(Precise(values[i])...);
      }(std::make_index_sequence<F::arity>{});
    };
  }
  apply(compiled, std::array<const Tensor*, F::arity>{&arguments...}, out);
}

}  // namespace opref::reference
