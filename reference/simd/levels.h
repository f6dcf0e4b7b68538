#pragma once

#include "simd/loops.h"

/// @file
/// The entry of each instruction-set level. Call one only on a CPU that runs it.

namespace opref::simd {

namespace baseline {
Loops level_loops();
}
namespace x86_64_v3 {
Loops level_loops();
}
namespace x86_64_v4 {
Loops level_loops();
}

}  // namespace opref::simd
