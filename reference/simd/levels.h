#pragma once

#include "simd/loops.h"

/// @file
/// The entries of each instruction-set level. Call one only on a CPU that runs it.

namespace opref::simd {

namespace baseline {
Loops level_loops();
template <class F>
const FormulaLoops& formula_loops();
}  // namespace baseline
namespace x86_64_v3 {
Loops level_loops();
template <class F>
const FormulaLoops& formula_loops();
}  // namespace x86_64_v3
namespace x86_64_v4 {
Loops level_loops();
template <class F>
const FormulaLoops& formula_loops();
}  // namespace x86_64_v4

enum class Level : uint8_t { baseline, x86_64_v3, x86_64_v4 };

/// The level in use.
Level level();

/// A formula's loops at the level in use.
template <class F>
const FormulaLoops& formula_loops() {
#ifdef __x86_64__
  if (level() == Level::x86_64_v4) return x86_64_v4::formula_loops<F>();
  if (level() == Level::x86_64_v3) return x86_64_v3::formula_loops<F>();
#endif
  return baseline::formula_loops<F>();
}

}  // namespace opref::simd
