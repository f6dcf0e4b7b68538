#include "src/elementwise.h"

#include <algorithm>

#include "opref/reference/error.h"
#include "opref/reference/parallel.h"
#include "simd/loops.h"
#include "src/block_reader.h"
#include "src/rounding.h"

namespace opref::reference {
namespace {

using formula::max_arity;

constexpr int first_retry_precision = 96;

using Arguments = std::span<const Tensor* const>;

/// Runs `loop` block by block. `review` may change a block's results before they are stored.
template <class T>
void map_blocks(simd::MapLoop<T> loop, double cost, Arguments arguments, Tensor& out,
                const auto& review) {
  if (loop == nullptr) throw Error("the operation does not take {}", arguments[0]->type());
  parallel_for(out.size(), cost, [&](int64_t begin, int64_t end) {
    std::array<BlockReader<T>, max_arity> readers;
    for (size_t i = 0; i < arguments.size(); ++i) {
      readers[i].open(*arguments[i], out.shape(), out.size());
    }
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      std::array<const T*, max_arity> values{};
      for (size_t i = 0; i < arguments.size(); ++i) values[i] = readers[i].read(first, count);
      if (out.type() == native_type<T>) {
        loop(values.data(), count, out.data<T>() + first);
      } else if constexpr (Wide<T>) {
        Block<T> results;
        loop(values.data(), count, results.data());
        review(values, count, results);
        store(results.data(), count, out, first);
      }
    });
  });
}

template <class T>
void map_blocks(simd::MapLoop<T> loop, double cost, Arguments arguments, Tensor& out) {
  map_blocks(loop, cost, arguments, out, [](const auto&... /*block*/) {});
}

void map_tested(const CompiledFormula& formula, simd::MapLoop<double> loop, Arguments arguments,
                Tensor& out) {
  const auto redo_undecided = [&](const auto& values, int64_t count, Block<double>& results) {
    Block<int32_t> undecided;
    const int64_t found = find_undecided(out.type(), results.data(), results.data(),
                                         formula::quick_error, count, undecided.data());
    for (const int32_t index : std::span(undecided).first(found)) {
      std::array<double, max_arity> point{};
      for (size_t i = 0; i < arguments.size(); ++i) point[i] = values[i][index];
      results[index] =
          settle(out.type(), first_retry_precision, [&] { return formula.precise(point.data()); });
    }
  };
  map_blocks(loop, 1.0, arguments, out, redo_undecided);
}

}  // namespace

void apply(const CompiledFormula& formula, Arguments arguments, Tensor& out) {
  const simd::FormulaLoops& loops = simd::loops().formulas[formula.index];
  const ElementType type = arguments[0]->type();
  if (is_signed(type)) return map_blocks(loops.i64, 0.3, arguments, out);
  if (!is_real(type)) return map_blocks(loops.u64, 0.3, arguments, out);

  const auto is_f32 = [](const Tensor* tensor) { return tensor->type() == ElementType::f32; };
  if (loops.f32 != nullptr && is_f32(&out) && std::ranges::all_of(arguments, is_f32)) {
    return map_blocks(loops.f32, 0.1, arguments, out);
  }
  if (formula.precise != nullptr && out.type() != ElementType::f64) {
    return map_tested(formula, loops.quick, arguments, out);
  }
  map_blocks(loops.full, 0.5, arguments, out);
}

}  // namespace opref::reference
