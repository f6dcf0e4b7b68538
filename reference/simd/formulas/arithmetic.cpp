#include "simd/formulas/arithmetic.h"

#include "simd/formula_loops.h"

OPREF_DEFINE_FORMULA(Add);
OPREF_DEFINE_FORMULA(Subtract);
OPREF_DEFINE_FORMULA(Multiply);
OPREF_DEFINE_FORMULA(Divide);
OPREF_DEFINE_FORMULA(FloorDivide);
OPREF_DEFINE_FORMULA(Maximum);
OPREF_DEFINE_FORMULA(Minimum);
OPREF_DEFINE_FORMULA(SquaredDifference);
