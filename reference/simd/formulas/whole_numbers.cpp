#include "simd/formulas/whole_numbers.h"

#include "simd/formula_loops.h"
#include "simd/lane_digits.h"

OPREF_DEFINE_FORMULA(Floor);
OPREF_DEFINE_FORMULA(Ceiling);
OPREF_DEFINE_FORMULA(RoundToEven);
OPREF_DEFINE_FORMULA(RoundAway);
OPREF_DEFINE_FORMULA(Sign);
