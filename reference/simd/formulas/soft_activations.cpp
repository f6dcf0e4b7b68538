#include "simd/formulas/soft_activations.h"

#include "simd/formula_loops.h"
#include "simd/lane_ties.h"

OPREF_DEFINE_FORMULA(Elu);
OPREF_DEFINE_FORMULA(Selu);
OPREF_DEFINE_FORMULA(HardSigmoid);
OPREF_DEFINE_FORMULA(SoftPlus);
OPREF_DEFINE_FORMULA(Mish);
OPREF_DEFINE_FORMULA(SoftSign);
