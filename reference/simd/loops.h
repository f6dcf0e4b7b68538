#pragma once

#include <cstddef>
#include <cstdint>

#include "opref/reference/element_type.h"
#include "simd/levels.h"

/// @file
/// The vector loops of codecs and element-wise formulas.

namespace opref::simd {

/// Conversions between one element type and the wide types. Packed types come as one code a byte.
struct Codec {
  void (*to_double)(const void* codes, int64_t count, double* values);
  void (*from_double)(const double* values, int64_t count, void* codes);
  /// Null except for the 16-bit floats, which convert faster without a detour through double.
  void (*to_float)(const void* codes, int64_t count, float* values);
  void (*from_float)(const float* values, int64_t count, void* codes);
  /// Null for real types.
  void (*to_integer)(const void* codes, int64_t count, uint64_t* values);
  void (*from_integer)(const uint64_t* values, int64_t count, void* codes);
  /// The rounding test, for floats narrower than f64. Lists each i at which an error of
  /// `scale * |magnitudes[i]|` could change how a finite `values[i]` rounds; returns how many.
  int64_t (*find_undecided)(const double* values, const double* magnitudes, double scale,
                            int64_t count, int32_t* indices);
};

using MapLoop = void (*)(const void* const* arguments, int64_t count, void* results);

/// One formula of formulas/ on each number type; null where it has no such form.
struct FormulaLoops {
  /// By `ElementType`, on elements as tensors store them. The loops of f64, i64 and u64 serve the
  /// types that have none. That of f64 is within a few ULP, for all arguments.
  MapLoop stored[element_traits.size()];
  /// On doubles that fit f32: within `quick_error`, or settled.
  MapLoop quick;
  /// Whether results are booleans. Otherwise they have the arguments' type.
  bool is_predicate;
};

OPREF_IN_EACH_LEVEL(template <class F> const FormulaLoops& formula_loops())

/// A formula's loops at the level in use.
template <class F>
const FormulaLoops& formula_loops() {
  OPREF_RETURN_AT_LEVEL(formula_loops<F>());
}

/// What any kernel needs to read and write its tensors.
struct BasicLoops {
  const Codec* codecs;  ///< By `ElementType`.
  /// Repeats a word over `bytes` bytes, and over up to 63 more.
  void (*fill)(uint64_t word, int64_t bytes, void* to);
};

OPREF_DECLARE_LOOPS(BasicLoops, basic_loops)

inline const Codec& codec_of(ElementType type) {
  return basic_loops().codecs[static_cast<size_t>(type)];
}

}  // namespace opref::simd
