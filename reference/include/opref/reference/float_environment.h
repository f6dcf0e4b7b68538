#pragma once

#include <cfenv>

namespace opref {

/// While it lives, this thread rounds to nearest, keeps subnormals and traps nothing. Plugins in
/// the same process change these settings, and get theirs back afterwards.
class FloatEnvironment {
 public:
  /// Sets IEEE's default environment.
  FloatEnvironment();
  /// Restores the caller's.
  ~FloatEnvironment();
  FloatEnvironment(const FloatEnvironment&) = delete;
  FloatEnvironment& operator=(const FloatEnvironment&) = delete;

 private:
  bool changed_;
  std::fenv_t saved_{};
};

}  // namespace opref
