#include "src/elementwise.h"

#include <algorithm>

#include "opref/reference/convert.h"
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

/// Runs `loop` block by block, on the arguments as `BlockReader<T>` gives them. `review` may change
/// a block's results before they are rounded to a type other than `T`.
template <class T>
void map_blocks(simd::MapLoop loop, double cost, Arguments arguments, Tensor& out, bool writes_out,
                const auto& review) {
  parallel_for(out.size(), cost, [&](int64_t begin, int64_t end) {
    std::array<BlockReader<T>, max_arity> readers;
    for (size_t i = 0; i < arguments.size(); ++i) {
      readers[i].open(*arguments[i], out.shape(), out.size());
    }
    for_each_block(begin, end, [&](int64_t first, int64_t count) {
      std::array<const void*, max_arity> values{};
      for (size_t i = 0; i < arguments.size(); ++i) values[i] = readers[i].read(first, count);
      if (writes_out) {
        loop(values.data(), count, out.data() + first * (traits(out.type()).bits / 8));
      } else if constexpr (Wide<T>) {
        Block<T> results;
        loop(values.data(), count, results.data());
        review(values, count, results);
        store(results.data(), count, out, first);
      }
    });
  });
}

constexpr auto no_review = [](const auto&... /*block*/) {};

/// Runs the formula on `T`, to which the arguments widen.
template <Wide T>
void map_widened(const simd::FormulaLoops& loops, Arguments arguments, Tensor& out) {
  const simd::MapLoop loop = loops.stored[static_cast<size_t>(native_type<T>)];
  if (loop == nullptr) throw Error("the operation does not take {}", arguments[0]->type());
  const bool writes_out = loops.is_predicate || out.type() == native_type<T>;
  map_blocks<T>(loop, 0.4, arguments, out, writes_out, no_review);
}

/// Runs the formula on elements as they are stored, if it has a loop for these tensors.
bool map_stored(const simd::FormulaLoops& loops, Arguments arguments, Tensor& out) {
  const ElementType type = arguments[0]->type();
  const simd::MapLoop loop = loops.stored[static_cast<size_t>(type)];
  const auto has_type = [&](const Tensor* tensor) { return tensor->type() == type; };
  if (loop == nullptr || !std::ranges::all_of(arguments, has_type)) return false;
  if (!loops.is_predicate && !has_type(&out)) return false;
  switch (traits(type).bits) {
    case 8: map_blocks<uint8_t>(loop, 0.03, arguments, out, true, no_review); return true;
    case 16: map_blocks<uint16_t>(loop, 0.05, arguments, out, true, no_review); return true;
    case 32: map_blocks<uint32_t>(loop, 0.1, arguments, out, true, no_review); return true;
    default: return false;  // These are the wide types.
  }
}

void map_tested(const CompiledFormula& formula, simd::MapLoop loop, Arguments arguments,
                Tensor& out) {
  const auto redo_undecided = [&](const auto& values, int64_t count, Block<double>& results) {
    Block<int32_t> undecided;
    const int64_t found = find_undecided(out.type(), results.data(), results.data(),
                                         formula::quick_error, count, undecided.data());
    for (const int32_t index : std::span(undecided).first(found)) {
      std::array<double, max_arity> point{};
      for (size_t i = 0; i < arguments.size(); ++i) {
        point[i] = static_cast<const double*>(values[i])[index];
      }
      results[index] =
          settle(out.type(), first_retry_precision, [&] { return formula.precise(point.data()); });
    }
  };
  map_blocks<double>(loop, 1.0, arguments, out, false, redo_undecided);
}

}  // namespace

void apply(const CompiledFormula& formula, Arguments arguments, Tensor& out) {
  const simd::FormulaLoops& loops = *formula.loops;
  if (loops.is_predicate && out.type() != ElementType::boolean) {
    Tensor truths(ElementType::boolean, out.shape());
    apply(formula, arguments, truths);
    return convert(truths, out);
  }
  if (map_stored(loops, arguments, out)) return;
  const ElementType type = arguments[0]->type();
  if (is_signed(type)) return map_widened<int64_t>(loops, arguments, out);
  if (!is_real(type)) return map_widened<uint64_t>(loops, arguments, out);
  if (loops.quick == nullptr || out.type() == ElementType::f64) {
    return map_widened<double>(loops, arguments, out);
  }
  if (formula.precise != nullptr) return map_tested(formula, loops.quick, arguments, out);
  map_blocks<double>(loops.quick, 0.7, arguments, out, false, no_review);
}

}  // namespace opref::reference
