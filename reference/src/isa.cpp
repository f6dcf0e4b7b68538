#include "opref/reference/isa.h"

#include <fmt/format.h>

#include <cstdlib>

#include "opref/reference/error.h"
#include "simd/levels.h"

namespace opref {

namespace {

struct Level {
  simd::Level id;
  std::string_view name;
};

std::vector<Level> supported_levels() {
  std::vector<Level> levels{{simd::Level::baseline, "baseline"}};
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2")) {
    return levels;
  }
  levels.push_back({simd::Level::x86_64_v3, "x86-64-v3"});
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd")) {
    levels.push_back({simd::Level::x86_64_v4, "x86-64-v4"});
  }
#endif
  return levels;
}

Level choose_level() {
  const std::vector<Level> levels = supported_levels();
  const char* wanted = std::getenv("OPREF_ISA");
  if (wanted == nullptr || *wanted == '\0') return levels.back();
  for (const Level& level : levels) {
    if (level.name == wanted) return level;
  }
  throw Error("OPREF_ISA is \"{}\", but this CPU runs {}", wanted,
              fmt::join(supported_isas(), ", "));
}

const Level& active_level() {
  static const Level level = choose_level();
  return level;
}

}  // namespace

std::vector<std::string_view> supported_isas() {
  std::vector<std::string_view> names;
  for (const Level& level : supported_levels()) names.push_back(level.name);
  return names;
}

std::string_view active_isa() { return active_level().name; }

simd::Level simd::level() { return active_level().id; }

}  // namespace opref
