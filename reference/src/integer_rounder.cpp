#include "src/integer_rounder.h"

#include <cmath>
#include <span>
#include <vector>

#include "opref/reference/codec.h"
#include "src/blocks.h"
#include "src/whole.h"

namespace opref::reference {
namespace {

double largest_magnitude(const Tensor& data) {
  const int bits = traits(data.type()).bits;
  if (bits <= 8) return std::ldexp(1, bits);
  double largest = 0;
  for_each_block(0, data.size(), [&](int64_t first, int64_t count) {
    Block<double> values;
    load(data, first, count, values.data());
    for (const double x : std::span(values).first(count)) largest = std::max(largest, std::abs(x));
  });
  return largest;
}

/// The bits of the integer of `type` that is nearest to `value`.
uint64_t nearest_integer(const Rational& value, ElementType type) {
  const Rational raised = value + Rational(1, 2);
  mpz_class whole;
  mpz_fdiv_q(whole.get_mpz_t(), raised.get_num_mpz_t(), raised.get_den_mpz_t());
  if (raised.get_den() == 1 && whole % 2 != 0) --whole;
  if (whole >= highest_integer(type)) return highest_integer(type);
  if (whole <= lowest_integer(type)) return lowest_integer(type);
  return whole < 0 ? static_cast<uint64_t>(whole.get_si()) : whole.get_ui();
}

}  // namespace

Rational exact_element(const Tensor& tensor, int64_t index) {
  if (is_signed(tensor.type())) return {element<int64_t>(tensor, index)};
  return {element<uint64_t>(tensor, index)};
}

IntegerRounder::IntegerRounder(const Tensor& data, double gain, double denominator,
                               int64_t roundings)
    : error_(static_cast<double>(roundings + 4) * 0x1p-52 * gain * largest_magnitude(data)),
      // A sum that is no tie lies at least half of its least step from one.
      near_ties_are_ties_(4 * error_ * denominator < 1) {}

void IntegerRounder::store(double* sums, int64_t count, Tensor& out, int64_t first,
                           FunctionRef<Rational(int64_t)> exact) const {
  std::vector<int64_t> undecided;
  for (int64_t i = 0; i < count; ++i) {
    const double sum = sums[i];
    sums[i] = nearest_whole(sum);
    if (0.5 - std::abs(sum - sums[i]) > error_) continue;
    if (near_ties_are_ties_) {
      sums[i] = nearest_whole(nearest_whole(2 * sum) / 2);
    } else {
      undecided.push_back(first + i);
    }
  }
  opref::store(sums, count, out, first);
  for (const int64_t index : undecided) {
    const uint64_t bits = nearest_integer(exact(index), out.type());
    opref::store(&bits, 1, out, index);
  }
}

}  // namespace opref::reference
