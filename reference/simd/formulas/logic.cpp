#include "simd/formulas/logic.h"

#include "simd/formula_loops.h"

OPREF_DEFINE_FORMULA(Equal);
OPREF_DEFINE_FORMULA(NotEqual);
OPREF_DEFINE_FORMULA(Less);
OPREF_DEFINE_FORMULA(LessEqual);
OPREF_DEFINE_FORMULA(Greater);
OPREF_DEFINE_FORMULA(GreaterEqual);
OPREF_DEFINE_FORMULA(BitwiseAnd);
