#pragma once

#include <hwy/highway.h>

#include "simd/loops.h"

/// @file
/// What the files of one level share. The build defines `OPREF_LEVEL` as the level's namespace.

#ifdef OPREF_HWY_TARGET
static_assert(HWY_TARGET == OPREF_HWY_TARGET, "Highway fell back to an older instruction set");
#endif

namespace opref::simd::OPREF_LEVEL {

namespace hn = hwy::HWY_NAMESPACE;

}  // namespace opref::simd::OPREF_LEVEL
