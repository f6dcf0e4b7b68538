#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "exhaustive/big.h"
#include "opref/ops/catalog.h"

/// @file
/// What each element-wise function of one float must give, stated apart from its kernel.

namespace opref::exhaustive {

/// The op's further inputs, which are scalars.
using Parameters = std::vector<double>;

/// The relative error that an oracle may have in double, where its result is in f32's range.
inline constexpr double library_error = 0x1p-43;

/// What a row may say beside its formula.
struct Details {
  Attributes attributes;
  Parameters parameters;
  /// For a periodic function: its value from the sine and the cosine of x.
  double (*from_circle)(double sine, double cosine) = nullptr;
};

struct Oracle {
  std::string name;  ///< The op's, and any attributes that are words.
  Op op;
  Details details;
  double (*in_double)(double x, const Parameters&);
  Big (*in_mpfr)(const Big& x, const Parameters&);

  /// The op's results, with its parameters rounded to the type of `x`.
  Tensor evaluate(const Tensor& x) const;
  Parameters parameters_in(ElementType type) const;
};

std::string name_of(std::string_view op, const Attributes& attributes);

/// `Formula` takes x, as a double or a `Big`, and then the parameters if there are any.
template <class Formula>
Oracle oracle(std::string_view op, Formula /*formula*/, const Details& details = {}) {
  const auto call = []<class Number>(const Number& x, const Parameters& parameters) -> Number {
    if constexpr (std::is_invocable_v<Formula, Number>) {
      return Formula{}(x);
    } else {
      return Formula{}(x, parameters);
    }
  };
  using Call = decltype(call);
  return {name_of(op, details.attributes), Op(find_op(op).type(), details.attributes), details,
          [](double x, const Parameters& parameters) { return Call{}(x, parameters); },
          [](const Big& x, const Parameters& parameters) { return Call{}(x, parameters); }};
}

const std::vector<Oracle>& oracles();

}  // namespace opref::exhaustive
