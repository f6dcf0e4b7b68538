#include "opref/reference/float_environment.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "The kernels need IEEE arithmetic: build them without -ffast-math"
#endif

namespace opref {
namespace {

/// Saving and setting the whole environment is slow, so look first where that is cheap.
bool known_to_be_default() {
#ifdef __x86_64__
  return (_mm_getcsr() & ~_MM_EXCEPT_MASK) == _MM_MASK_MASK;
#else
  return false;
#endif
}

}  // namespace

FloatEnvironment::FloatEnvironment() : changed_(!known_to_be_default()) {
  if (!changed_) return;
  std::fegetenv(&saved_);
  std::fesetenv(FE_DFL_ENV);
}

FloatEnvironment::~FloatEnvironment() {
  if (changed_) std::fesetenv(&saved_);
}

}  // namespace opref
