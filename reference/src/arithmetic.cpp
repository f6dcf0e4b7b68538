#include "opref/reference/arithmetic.h"

#include "src/elementwise.h"

namespace opref::reference {

void add(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Add>(out, a, b); }

}  // namespace opref::reference
