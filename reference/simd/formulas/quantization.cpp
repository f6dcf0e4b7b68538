#include "simd/formulas/quantization.h"

#include "simd/formula_loops.h"
#include "simd/lane_digits.h"

OPREF_DEFINE_FORMULA(FakeQuantize);
OPREF_DEFINE_FORMULA(FakeE4M3);
OPREF_DEFINE_FORMULA(FakeE5M2);
