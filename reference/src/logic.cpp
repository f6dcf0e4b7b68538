#include "opref/reference/logic.h"

#include "simd/formulas/logic.h"
#include "src/elementwise.h"

namespace opref::reference {

void equal(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Equal>(out, a, b); }

void not_equal(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::NotEqual>(out, a, b);
}

void less(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Less>(out, a, b); }

void less_equal(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::LessEqual>(out, a, b);
}

void greater(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Greater>(out, a, b); }

void greater_equal(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::GreaterEqual>(out, a, b);
}

void bitwise_and(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::BitwiseAnd>(out, a, b);
}

}  // namespace opref::reference
