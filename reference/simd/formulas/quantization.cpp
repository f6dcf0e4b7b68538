#include "simd/formulas/quantization.h"

#include "simd/formula_loops.h"
#include "simd/lane_digits.h"

namespace opref::simd::OPREF_LEVEL {
namespace {

using formula::SharedLimits;
using Floats = Lanes<float>;

[[gnu::flatten]] void quantize_exactly(const float* x, int64_t total, const SharedLimits& limits,
                                       float* out) {
  for_each_vector<Quick>(total, [&](int64_t first, int64_t count) {
    const Quick y = formula::FakeQuantize::settled(Quick::load(x + first, count), Quick(limits.low),
                                                   Quick(limits.high), Quick(limits.out_low),
                                                   Quick(limits.out_high), Quick(limits.steps));
    const hn::Rebind<float, Quick::Tag> narrow;
    float results[Quick::size];
    hn::StoreU(hn::DemoteTo(narrow, select(is_nan(y), __builtin_nan(""), y).raw), narrow, results);
    __builtin_memcpy(out + first, results, count * sizeof(float));
  });
}

/// Finds the level in f32 and looks its result up. Only NaN and what lies near a tie need double.
[[gnu::flatten]] void quantize_by_table(const void* const* arguments, int64_t total,
                                        void* results) {
  const auto* x = static_cast<const float*>(arguments[0]);
  const SharedLimits limits = *static_cast<const SharedLimits*>(arguments[1]);
  auto* out = static_cast<float*>(results);
  const Floats low = limits.low;
  const Floats steps = limits.steps;
  const Floats scale = limits.steps / (limits.high - limits.low);
  const Floats certain = 0.5 - limits.steps * 0x1p-22;  // The position has three roundings.
  for_each_vector<Floats>(total, [&](int64_t first, int64_t count) {
    const Floats unclipped = (Floats::load(x + first, count) - low) * scale;
    const Floats position = select(unclipped < 0, 0, select(unclipped > steps, steps, unclipped));
    const Floats level = nearest_whole(position);
    if (!hn::AllTrue(Floats::tag, abs(position - level) < certain)) {
      return quantize_exactly(x + first, count, limits, out + first);
    }
    const auto indices = hn::ConvertTo(hn::RebindToSigned<Floats::Tag>{}, level.raw);
    Floats(hn::GatherIndex(Floats::tag, limits.results, indices)).store(out + first, count);
  });
}

}  // namespace

template <>
struct Mapper<SharedLimits> {
  static constexpr FormulaLoops loops() {
    FormulaLoops loops{};
    loops.stored[static_cast<size_t>(ElementType::f32)] = quantize_by_table;
    return loops;
  }
};

}  // namespace opref::simd::OPREF_LEVEL

OPREF_DEFINE_FORMULA(SharedLimits);
OPREF_DEFINE_FORMULA(FakeQuantize);
OPREF_DEFINE_FORMULA(FakeE4M3);
OPREF_DEFINE_FORMULA(FakeE5M2);
