#include "opref/reference/whole_numbers.h"

#include "simd/formulas/whole_numbers.h"
#include "src/elementwise.h"

namespace opref::reference {

void floor(const Tensor& x, Tensor& out) { apply<formula::Floor>(out, x); }

void ceiling(const Tensor& x, Tensor& out) { apply<formula::Ceiling>(out, x); }

void round_to_even(const Tensor& x, Tensor& out) { apply<formula::RoundToEven>(out, x); }

void round_away(const Tensor& x, Tensor& out) { apply<formula::RoundAway>(out, x); }

void sign(const Tensor& x, Tensor& out) { apply<formula::Sign>(out, x); }

}  // namespace opref::reference
