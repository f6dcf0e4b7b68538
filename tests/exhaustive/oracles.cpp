#include "exhaustive/oracles.h"

#include "opref/reference/codec.h"

namespace opref::exhaustive {
namespace {

template <class N>
N pi() {
  return acos(N(-1));
}

/// As IEEE 754-2019: NaN stays, and +0 is above -0.
template <class N>
N clamp(const N& x, double low, double high) {
  if (x <= low) return low;
  return x > high ? high : x;
}

template <class N>
N sign(const N& x) {
  return fabs(x) > 0 ? copysign(N(1), x) : fabs(x);
}

template <class N>
N logistic(const N& x) {
  return x < 0 ? exp(x) / (exp(x) + 1) : 1 / (exp(-x) + 1);
}

template <class N>
N softplus(const N& x) {
  return x > 200 ? x : log1p(exp(x));
}

template <class N>
N elu(const N& x, double alpha) {
  return x > 0 ? x : alpha * expm1(x);
}

/// x times a gate that is 0 at -inf.
template <class N>
N gated(const N& x, const N& gate) {
  return gate == 0 ? -0.0 : x * gate;
}

/// The same for a gate that rises through 1/2 at zero. Its product with a tiny x lies just above
/// x / 2, which can be a tie; any small step up rounds the same way, and spares asking MPFR.
template <class N>
N half_gated(const N& x, const N& gate) {
  return x != 0 && fabs(x) < 0x1p-100 ? x / 2 + fabs(x) * 0x1p-36 : gated(x, gate);
}

template <class N>
N gelu_erf(const N& x) {
  return half_gated(x, erfc(-x / sqrt(N(2))) / 2);
}

template <class N>
N gelu_tanh(const N& x) {
  return half_gated(x, logistic(2 * sqrt(2 / pi<N>()) * (x + x * x * x * 44'715 / 1'000'000)));
}

/// Divides last, so that a tie comes out exactly.
template <class N>
N hswish(const N& x) {
  const N ramp = clamp(x + 3, 0, 6);
  return ramp == 0 || fabs(x) < 0x1p-100 ? half_gated(x, ramp / 6) : x * ramp / 6;
}

/// Newton's method on ln(erfc(y)), which is nearly a parabola, or on erf(y) where that is small.
template <class N>
N erfinv(const N& x) {
  if (x < 0) return -erfinv(-x);
  if (x == 0) return x;
  if (!(x < 1)) return x == 1 ? INFINITY : NAN;
  const double tolerance = std::is_same_v<N, double> ? 0x1p-28 : 0x1p-130;
  N y = x < 0.5 ? x : sqrt(-log(1 - x));
  for (N step = y; fabs(step) > tolerance * y; y = y + step) {
    const N slope = 2 * exp(-y * y) / sqrt(pi<N>());
    step = (x < 0.5 ? x - erf(y) : erfc(y) * log(erfc(y) / (1 - x))) / slope;
  }
  return y;
}

double sine(double s, double /*c*/) { return s; }
double cosine(double /*s*/, double c) { return c; }
double tangent(double s, double c) { return s / c; }

}  // namespace

const std::vector<Oracle>& oracles() {
  static const Details gelu_by_tanh{.attributes = {{"approximation_mode", std::string("tanh")}}};
  static const Details relu6{.attributes = {{"min", 0.0}, {"max", 6.0}}};
  static const Details usual_selu{.parameters = {1.6732632423543772, 1.0507009873554805}};
  static const Details usual_line{.parameters = {0.2, 0.5}};
  static const std::vector<Oracle> table{
      oracle("Abs-1", [](const auto& x) { return fabs(x); }),
      oracle("Acos-1", [](const auto& x) { return acos(x); }),
      oracle("Acosh-3", [](const auto& x) { return acosh(x); }),
      oracle("Asin-1", [](const auto& x) { return asin(x); }),
      oracle("Asinh-3", [](const auto& x) { return asinh(x); }),
      oracle("Atan-1", [](const auto& x) { return atan(x); }),
      oracle("Atanh-3", [](const auto& x) { return atanh(x); }),
      oracle(
          "Clamp-1", [](const auto& x) { return clamp(x, 0, 6); }, relu6),
      oracle("Ceiling-1", [](const auto& x) { return ceil(x); }),
      oracle("Cos-1", [](const auto& x) { return cos(x); }, {.from_circle = cosine}),
      oracle("Cosh-1", [](const auto& x) { return cosh(x); }),
      oracle("Elu-1", [](const auto& x) { return elu(x, 1); }, {.attributes = {{"alpha", 1.0}}}),
      oracle("Erf-1", [](const auto& x) { return erf(x); }),
      oracle("ErfInv-17", [](const auto& x) { return erfinv(x); }),
      oracle("Exp-1", [](const auto& x) { return exp(x); }),
      oracle("Floor-1", [](const auto& x) { return floor(x); }),
      oracle("Gelu-2", [](const auto& x) { return gelu_erf(x); }),
      oracle("Gelu-7", [](const auto& x) { return gelu_erf(x); }),
      oracle(
          "Gelu-7", [](const auto& x) { return gelu_tanh(x); }, gelu_by_tanh),
      oracle(
          "HardSigmoid-1", [](const auto& x, auto& p) { return clamp(p[0] * x + p[1], 0, 1); },
          usual_line),
      oracle("HSigmoid-5", [](const auto& x) { return clamp(x + 3, 0, 6) / 6; }),
      oracle("HSwish-4", [](const auto& x) { return hswish(x); }),
      oracle("Log-1", [](const auto& x) { return log(x); }),
      oracle("Mish-4", [](const auto& x) { return gated(x, tanh(softplus(x))); }),
      oracle("Negative-1", [](const auto& x) { return -x; }),
      oracle("ReLU-1", [](const auto& x) { return clamp(x, 0, INFINITY); }),
      oracle("Round-5", [](const auto& x) { return rint(x); },
             {.attributes = {{"mode", std::string("half_to_even")}}}),
      oracle("Round-5", [](const auto& x) { return round(x); },
             {.attributes = {{"mode", std::string("half_away_from_zero")}}}),
      oracle(
          "Selu-1", [](const auto& x, auto& p) { return p[1] * elu(x, p[0]); }, usual_selu),
      oracle("Sigmoid-1", [](const auto& x) { return logistic(x); }),
      oracle("Sign-1", [](const auto& x) { return sign(x); }),
      oracle("Sin-1", [](const auto& x) { return sin(x); }, {.from_circle = sine}),
      oracle("Sinh-1", [](const auto& x) { return sinh(x); }),
      oracle("SoftPlus-4", [](const auto& x) { return softplus(x); }),
      oracle("SoftSign-9", [](const auto& x) { return copysign(1 / (1 + 1 / fabs(x)), x); }),
      oracle("Sqrt-1", [](const auto& x) { return sqrt(x); }),
      oracle("Swish-4", [](const auto& x) { return half_gated(x, logistic(x)); }),
      oracle("Tan-1", [](const auto& x) { return tan(x); }, {.from_circle = tangent}),
      oracle("Tanh-1", [](const auto& x) { return tanh(x); }),
  };
  return table;
}

std::string name_of(std::string_view op, const Attributes& attributes) {
  std::string name(op);
  for (const auto& [key, value] : attributes) {
    if (const auto* word = std::get_if<std::string>(&value)) name += "/" + *word;
  }
  return name;
}

Tensor Oracle::evaluate(const Tensor& x) const {
  Tensors inputs{x};
  for (const double value : details.parameters) {
    inputs.push_back(make_tensor(x.type(), {}, {value}));
  }
  return op.evaluate(inputs)[0];
}

Parameters Oracle::parameters_in(ElementType type) const {
  Parameters rounded = details.parameters;
  for (double& value : rounded) value = round_to(type, value);
  return rounded;
}

}  // namespace opref::exhaustive
