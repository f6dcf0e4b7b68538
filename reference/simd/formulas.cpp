// Turns each formula into its loops.

#include "simd/formulas.h"

#include <utility>

#include "simd/lane_math.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

template <class F, class Indices = std::make_index_sequence<F::arity>>
struct Mapper;

template <class F, size_t... argument>
struct Mapper<F, std::index_sequence<argument...>> {
  template <class T, Effort effort>
  [[gnu::flatten]] static void reals(const T* const* arguments, int64_t total, T* results) {
    using L = Lanes<T, effort>;
    const T* const from[] = {arguments[argument]...};
    for_each_vector<L>(total, [&](int64_t first, int64_t count) {
      const L result = F::real(L::load(from[argument] + first, count)...);
      // CPUs disagree on the sign and payload of a NaN that they make.
      select(is_nan(result), L(__builtin_nan("")), result).store(results + first, count);
    });
  }

  template <class T>
  [[gnu::flatten]] static void integers(const T* const* arguments, int64_t total,
                                        T* __restrict results) {
    const T* const from[] = {arguments[argument]...};
    for (int64_t i = 0; i < total; ++i)
      results[i] = static_cast<T>(F::integer(from[argument][i]...));
  }

  static constexpr FormulaLoops loops() {
    FormulaLoops loops{};
    if constexpr (requires(Full x) { F::real(((void)argument, x)...); }) {
      loops.full = reals<double, Effort::full>;
      if constexpr (F::rounding == formula::Rounding::single) {
        loops.f32 = reals<float, Effort::full>;
      } else {
        loops.quick = reals<double, Effort::quick>;
      }
    }
    if constexpr (requires(int64_t x) { F::integer(((void)argument, x)...); }) {
      loops.i64 = integers<int64_t>;
      loops.u64 = integers<uint64_t>;
    }
    return loops;
  }
};

template <class... F>
const FormulaLoops* loops_of(formula::List<F...> /*list*/) {
  static constexpr FormulaLoops table[] = {Mapper<F>::loops()...};
  return table;
}

}  // namespace

const FormulaLoops* formula_loops() { return loops_of(formula::All{}); }

}  // namespace opref::simd::OPREF_LEVEL
