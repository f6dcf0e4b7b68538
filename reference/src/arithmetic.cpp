#include "opref/reference/arithmetic.h"

#include <cstring>

#include "opref/reference/codec.h"
#include "opref/reference/logic.h"
#include "simd/formulas/arithmetic.h"
#include "src/elementwise.h"

namespace opref::reference {
namespace {

/// Throws `Error` with the first element of `out` whose divisor is 0, if there is one.
void check_divisors(const Tensor& divisors, const Tensor& out) {
  if (out.size() == 0) return;
  Tensor is_zero(ElementType::boolean, divisors.shape());
  equal(divisors, make_tensor(divisors.type(), {}, {0}), is_zero);
  const void* found = std::memchr(is_zero.data(), 1, is_zero.byte_size());
  if (found == nullptr) return;
  Shape position =
      coordinates(static_cast<const std::byte*>(found) - is_zero.data(), is_zero.shape());
  position.insert(position.begin(), out.rank() - position.size(), 0);
  throw Error("element {} is an integer division by zero", format_list(position));
}

}  // namespace

void add(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Add>(out, a, b); }

void subtract(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::Subtract>(out, a, b);
}

void multiply(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::Multiply>(out, a, b);
}

void divide(const Tensor& a, const Tensor& b, bool floors, Tensor& out) {
  if (is_real(a.type())) return apply<formula::Divide>(out, a, b);
  check_divisors(b, out);
  if (floors) return apply<formula::FloorDivide>(out, a, b);
  apply<formula::Divide>(out, a, b);
}

void mod(const Tensor& a, const Tensor& b, Tensor& out) {
  if (!is_real(a.type())) check_divisors(b, out);
  apply<formula::Mod>(out, a, b);
}

void floor_mod(const Tensor& a, const Tensor& b, Tensor& out) {
  if (!is_real(a.type())) check_divisors(b, out);
  apply<formula::FloorMod>(out, a, b);
}

void negative(const Tensor& x, Tensor& out) { apply<formula::Negative>(out, x); }

void maximum(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Maximum>(out, a, b); }

void minimum(const Tensor& a, const Tensor& b, Tensor& out) { apply<formula::Minimum>(out, a, b); }

void squared_difference(const Tensor& a, const Tensor& b, Tensor& out) {
  apply<formula::SquaredDifference>(out, a, b);
}

}  // namespace opref::reference
