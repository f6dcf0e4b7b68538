#include "opref/reference/logic.h"

#include <algorithm>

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

void is_nan(const Tensor& x, Tensor& out) { apply<formula::IsNaN>(out, x); }

void is_finite(const Tensor& x, Tensor& out) { apply<formula::IsFinite>(out, x); }

void is_infinite(const Tensor& x, bool negative, bool positive, Tensor& out) {
  if (negative && positive) return apply<formula::IsAnyInfinity>(out, x);
  if (negative) return apply<formula::IsMinusInfinity>(out, x);
  if (positive) return apply<formula::IsPlusInfinity>(out, x);
  std::fill_n(out.data(), out.byte_size(), std::byte{0});
}

void bitwise_and(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::BitwiseAnd>(out, a, b);
}

void bitwise_or(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::BitwiseOr>(out, a, b);
}

void bitwise_xor(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::BitwiseXor>(out, a, b);
}

void bitwise_not(const Tensor& x, Tensor& out) {
  if (x.type() == ElementType::boolean) return apply<formula::LogicalNot>(out, x);
  apply<formula::BitwiseNot>(out, x);
}

void left_shift(const Tensor& a, const Tensor& count, Tensor& out) {
  apply<formula::LeftShift>(out, a, count);
}

void right_shift(const Tensor& a, const Tensor& count, Tensor& out) {
  apply<formula::RightShift>(out, a, count);
}

}  // namespace opref::reference
