#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "simd/formulas/activations.h"
#include "simd/formulas/arithmetic.h"
#include "simd/formulas/functions.h"
#include "simd/formulas/logic.h"

namespace opref::formula {

template <class... First, class... Second>
List<First..., Second...> operator+(List<First...>, List<Second...>);

/// The formulas that each instruction-set level compiles.
using All = decltype(Activations{} + Arithmetic{} + Functions{} + Logic{});

inline constexpr size_t max_arity = []<class... F>(List<F...>) {
  return std::max({F::arity...});
}(All{});

template <class Wanted, class First, class... Rest>
consteval size_t index_in(List<First, Rest...> /*list*/) {
  if constexpr (std::is_same_v<Wanted, First>) {
    return 0;
  } else {
    return 1 + index_in<Wanted>(List<Rest...>{});
  }
}

template <class F>
inline constexpr size_t formula_index = index_in<F>(All{});

}  // namespace opref::formula
