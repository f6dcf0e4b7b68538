#pragma once

#include <cstdint>

/// @file
/// The instruction-set levels. Each has its own copy of every table of loops. The loops take raw
/// pointers and use no standard containers: an inline function that two levels shared could reach
/// the wrong CPU.

namespace opref::simd {

enum class Level : uint8_t { baseline, x86_64_v3, x86_64_v4 };

/// The level in use.
Level level();

}  // namespace opref::simd

// clang-format off
/// Puts a declaration into the namespace of each level.
#define OPREF_IN_EACH_LEVEL(...)       \
  namespace baseline { __VA_ARGS__; }  \
  namespace x86_64_v3 { __VA_ARGS__; } \
  namespace x86_64_v4 { __VA_ARGS__; }

/// Returns the result of a call in the namespace of the level in use.
#ifdef __x86_64__
#define OPREF_RETURN_AT_LEVEL(...)                                \
  if (level() == Level::x86_64_v4) return x86_64_v4::__VA_ARGS__; \
  if (level() == Level::x86_64_v3) return x86_64_v3::__VA_ARGS__; \
  return baseline::__VA_ARGS__
#else
#define OPREF_RETURN_AT_LEVEL(...) return baseline::__VA_ARGS__
#endif
// clang-format on

/// Declares `name()`, which gives the `Table` of the level in use. The source beside the header
/// defines it in the level that it is compiled for.
#define OPREF_DECLARE_LOOPS(Table, name)   \
  OPREF_IN_EACH_LEVEL(const Table& name()) \
  inline const Table& name() { OPREF_RETURN_AT_LEVEL(name()); }
