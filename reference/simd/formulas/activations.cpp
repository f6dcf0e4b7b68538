#include "simd/formulas/activations.h"

#include "simd/formula_loops.h"
#include "simd/lane_erf.h"

OPREF_DEFINE_FORMULA(Relu);
OPREF_DEFINE_FORMULA(Clamp);
OPREF_DEFINE_FORMULA(Prelu);
OPREF_DEFINE_FORMULA(Sigmoid);
OPREF_DEFINE_FORMULA(Swish);
OPREF_DEFINE_FORMULA(GeluErf);
OPREF_DEFINE_FORMULA(GeluTanh);
OPREF_DEFINE_FORMULA(HSigmoid);
OPREF_DEFINE_FORMULA(HSwish);
