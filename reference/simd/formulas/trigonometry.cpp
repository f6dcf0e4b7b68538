#include "simd/formulas/trigonometry.h"

#include "simd/formula_loops.h"
#include "simd/lane_trigonometry.h"

OPREF_DEFINE_FORMULA(Sin);
OPREF_DEFINE_FORMULA(Cos);
OPREF_DEFINE_FORMULA(Tan);
OPREF_DEFINE_FORMULA(Asin);
OPREF_DEFINE_FORMULA(Acos);
OPREF_DEFINE_FORMULA(Atan);
OPREF_DEFINE_FORMULA(Sinh);
OPREF_DEFINE_FORMULA(Cosh);
OPREF_DEFINE_FORMULA(Asinh);
OPREF_DEFINE_FORMULA(Acosh);
OPREF_DEFINE_FORMULA(Atanh);
