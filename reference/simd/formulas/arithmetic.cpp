#include "simd/formulas/arithmetic.h"

#include "simd/formula_loops.h"
#include "simd/lane_digits.h"

OPREF_DEFINE_FORMULA(Add);
OPREF_DEFINE_FORMULA(Subtract);
OPREF_DEFINE_FORMULA(Multiply);
OPREF_DEFINE_FORMULA(Divide);
OPREF_DEFINE_FORMULA(FloorDivide);
OPREF_DEFINE_FORMULA(Mod);
OPREF_DEFINE_FORMULA(FloorMod);
OPREF_DEFINE_FORMULA(Negative);
OPREF_DEFINE_FORMULA(Maximum);
OPREF_DEFINE_FORMULA(Minimum);
OPREF_DEFINE_FORMULA(SquaredDifference);
