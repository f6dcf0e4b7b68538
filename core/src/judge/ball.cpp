#include "src/judge/ball.h"

#include <algorithm>

#include "opref/ops/catalog.h"
#include "opref/reference/movement.h"
#include "src/judge/rules.h"

namespace opref::judge {

Tensor Ball::radius_or_zeros() const { return radius ? radius : filled(shape(), 0); }

Ball exactly(const Tensor& tensor) {
  return {tensor.type(), is_real(tensor.type()) ? widened(tensor) : tensor};
}

Tensor filled(const Shape& shape, double value) {
  Tensor result(ElementType::f64, shape);
  std::fill_n(result.data<double>(), result.size(), value);
  return result;
}

Tensor spread_to(const Shape& shape, const Tensor& tensor) {
  if (tensor.shape() == shape) return widened(tensor);
  Tensor result(ElementType::f64, shape);
  reference::broadcast(widened(tensor), result);
  return result;
}

double root_mean_square(const Tensor& values) {
  long double sum = 0;  // Its range holds the square of any double.
  int64_t count = 0;
  for (const long double value : doubles(values)) {
    if (!std::isfinite(value)) continue;
    sum += value * value;
    ++count;
  }
  return count == 0 ? 0 : static_cast<double>(std::sqrt(sum / count));
}

void widen_by(Ball& ball, const Tensor& error) {
  if (std::ranges::all_of(doubles(error), [](double x) { return x == 0; })) return;
  const auto widen = [](double center, double radius, double more) {
    if (!std::isfinite(center)) return radius;
    return radius + (std::isnan(more) ? unbounded : more);
  };
  ball.radius = map(widen, widened(ball.center), ball.radius_or_zeros(), error);
}

void free_where(Ball& ball, const Tensor& mask) {
  if (std::ranges::all_of(doubles(mask), [](double x) { return x == 0; })) return;
  ball.radius = map([](double radius, double is_free) { return is_free != 0 ? anything : radius; },
                    ball.radius_or_zeros(), mask);
}

double ulp(ElementType type, double value) {
  const double magnitude =
      std::fmin(std::fmax(std::abs(value), least_normal(type)), traits(type).largest);
  return std::ldexp(1, std::ilogb(magnitude) + 1 - traits(type).precision);
}

double flushing_limit(const Profile& profile, ElementType type) {
  if (!profile.may_flush_subnormals || !is_float(type)) return 0;
  // The subnormals of narrower types are a good part of their range, and no hardware drops them.
  const ElementType stored = profile.stored_as(type);
  return least_normal(traits(stored).bits < 16 ? profile.storage : stored);
}

bool holds_all_of(ElementType to, ElementType from) {
  const ElementTraits& wide = traits(to);
  const ElementTraits& narrow = traits(from);
  if (from == to) return true;
  if (!is_float(to)) return false;
  if (!is_real(from)) {
    return static_cast<double>(highest_integer(from)) < std::ldexp(1, wide.precision);
  }
  if (!is_float(from)) return wide.bits >= 32;
  return wide.precision >= narrow.precision && wide.largest >= narrow.largest &&
         wide.min_exponent - wide.precision <= narrow.min_exponent - narrow.precision;
}

Op make_op(std::string_view name, Attributes attributes) {
  return {find_op(name).type(), std::move(attributes)};
}

bool is_data(const Op& op, size_t index) {
  const Ports& ports = op.type().ports;
  const Port& port = port_at(ports.inputs, index);
  const bool is_shared =
      port.variable == ports.inputs[0].variable || port.variable == ports.outputs[0].variable;
  if (!port.variable.empty() && is_shared) return true;
  return op.accuracy() != Accuracy::movement && port.types[static_cast<size_t>(ElementType::f32)];
}

std::vector<Operand> operands_of(BallSpan balls) {
  std::vector<Operand> operands;
  for (const Ball& ball : balls) operands.emplace_back(ball.center).type.element = ball.type;
  return operands;
}

Application::Application(Op op, BallSpan in, const Profile& profile)
    : op_(std::move(op)),
      in_(in),
      profile_(&profile),
      tensors_(in.size()),
      types_(op_.infer(operands_of(in))) {
  op_ = op_.spelled_out(operands_of(in));
  std::ranges::transform(in, tensors_.begin(), &Ball::center);
}

ElementType Application::compute_type() const {
  if (rules_for(op_).works_in_place && is_float(types_[0].element)) {
    const ElementType stored = profile_->stored_as(types_[0].element);
    if (traits(stored).bits < 32) return stored;
  }
  const Accuracy accuracy = op_.accuracy();
  const bool accumulates = accuracy == Accuracy::sum || accuracy == Accuracy::mean;
  return accumulates ? profile_->accumulator_type(types_[0].element)
                     : profile_->compute_type(types_[0].element);
}

double Application::roundoff() const {
  return unit_roundoff(compute_type()) * (compute_type() == ElementType::f64 ? 2 : 1);
}

Balls Application::centers() const {
  Types wide = types_;
  for (TensorType& type : wide) {
    if (is_real(type.element)) type.element = ElementType::f64;
  }
  Balls balls;
  for (const Tensor& result : op_.evaluate_as(tensors_, wide)) {
    balls.push_back({types_[balls.size()].element, exactly(result).center});
  }
  return balls;
}

Tensors Application::with_data(FunctionRef<Tensor(const Ball&, size_t)> replace) const {
  Tensors inputs = tensors_;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (is_data(op_, i)) inputs[i] = replace(in_[i], i);
  }
  Types wide = types_;
  const std::vector<Port>& ports = op_.type().ports.outputs;
  for (size_t i = 0; i < wide.size(); ++i) {
    // A further output of another type, such as indices, keeps that type.
    if (port_at(ports, i).variable == ports[0].variable) wide[i].element = ElementType::f64;
  }
  Tensors outputs = op_.evaluate_as(inputs, wide);
  std::ranges::transform(outputs, outputs.begin(), widened);
  return outputs;
}

Tensor Application::on_data(double (*function)(double)) const {
  return with_data(
      [&](const Ball& ball, size_t /*index*/) { return map(function, widened(ball.center)); })[0];
}

double Application::terms() const { return static_cast<double>(op_.terms(tensors_)); }

}  // namespace opref::judge
