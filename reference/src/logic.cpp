#include "opref/reference/logic.h"

#include <algorithm>
#include <string>

#include "opref/reference/parallel.h"
#include "simd/formulas/logic.h"
#include "src/elementwise.h"
#include "src/layout.h"

namespace opref::reference {
namespace {

void compare_strings(const Tensor& a, const Tensor& b, bool if_equal, Tensor& out) {
  const Layout left = broadcast_layout(a.shape(), out.shape());
  const Layout right = broadcast_layout(b.shape(), out.shape());
  parallel_for(out.size(), 20, [&](int64_t begin, int64_t end) {
    for (int64_t i = begin; i < end; ++i) {
      const bool is_equal = a.data<std::string>()[left.locate(i, out.shape())] ==
                            b.data<std::string>()[right.locate(i, out.shape())];
      out.data<uint8_t>()[i] = is_equal == if_equal ? 1 : 0;
    }
  });
}

}  // namespace

void equal(const Tensor& a, const Tensor& b, Tensor& out) {
  if (a.type() == ElementType::string) return compare_strings(a, b, true, out);
  apply<formula::Equal>(out, a, b);
}

void not_equal(const Tensor& a, const Tensor& b, Tensor& out) {
  if (a.type() == ElementType::string) return compare_strings(a, b, false, out);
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
