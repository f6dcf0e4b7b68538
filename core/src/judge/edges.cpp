#include "src/judge/edges.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "opref/reference/codec.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

struct Winners {
  Tensor positions;  ///< Within all of the data.
  Tensor indices;    ///< As the op gives them.
};

/// Where the op finds each result, if the first or else the last of equal values wins.
Winners winners(const Application& op, bool last_wins) {
  const Tensor x = widened(op.in()[0].center);
  const auto key = [&](int64_t i) {
    return std::pair(std::isnan(doubles(x)[i]) ? unbounded : doubles(x)[i], last_wins ? i : -i);
  };
  std::vector<int64_t> order(x.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, key);
  Tensor ranks = filled(x.shape(), 0);
  for (size_t rank = 0; rank < order.size(); ++rank) {
    ranks.data<double>()[order[rank]] = static_cast<double>(rank);
  }
  const auto position = [&](double rank) {
    return std::isfinite(rank) ? static_cast<double>(order[static_cast<size_t>(rank)]) : -1;
  };
  const Tensors found = op.with_data([&](const Ball& /*data*/, size_t /*index*/) { return ranks; });
  return {map(position, found[0]), found[1]};
}

void open_conversion(const Ball& in, Latitude latitude, Ball& out) {
  const Tensor x = widened(in.center);
  const bool truncates = is_real(in.type) && is_integer(out.type);
  const Tensor nans = nans_of(x);
  if (truncates) {
    for (const double sign : {-1, 1}) {
      const auto end = [&](double value, double radius) {
        return std::trunc(std::isfinite(radius) ? value + sign * radius : value);
      };
      free_where(out, outside_type(map(end, x, in.radius_or_zeros()), out.type));
    }
  }
  if (out.type == ElementType::f4e2m1 || out.type == ElementType::nf4) free_where(out, nans);
  if (latitude == Latitude::unspecified) return;

  if (truncates) widen_by(out, map([](double value) { return value != std::trunc(value); }, x));
  if (out.type == ElementType::boolean) free_where(out, nans);
  if (out.type == ElementType::f8e8m0) {
    free_where(out, map(std::not_equal_to{}, x, rounded(x, out.type)));
  }
  const bool must_wrap = is_signed(in.type) && !is_signed(out.type);
  if (is_integer(in.type) && is_integer(out.type) && !must_wrap) {
    free_where(out, map(std::not_equal_to{}, x, widened(out.center)));
  }
}

/// The op's result over the reals, if it computes integers and takes reals too.
std::optional<Tensor> real_result(const Application& op, const Ball& out) {
  const Ports& ports = op.op().type().ports;
  const bool computes =
      is_integer(out.type) && ports.inputs[0].variable == ports.outputs[0].variable;
  if (!computes || !ports.outputs[0].types[static_cast<size_t>(ElementType::f64)]) {
    return std::nullopt;
  }
  Tensor real = op.on_data([](double x) { return x; });
  // Double merges some 64-bit integers, which can change a shape that depends on the data.
  return real.shape() == out.shape() ? std::optional(std::move(real)) : std::nullopt;
}

void open_unspecified(const Application& op, Balls& out) {
  const Accuracy accuracy = op.op().accuracy();
  if (accuracy == Accuracy::mean) {
    const Tensor of_ones = op.on_data([](double /*x*/) { return 1.0; });
    free_where(out[0], map([](double y) { return !(y > 0); }, of_ones));  // There was no data.
  }
  if (out[0].type == ElementType::f4e2m1) free_where(out[0], nans_of(out[0].center));
}

/// Partial sums may overflow where the whole does not.
void open_partial_overflow(const Application& sum, Ball& out) {
  const double count = sum.op().accuracy() == Accuracy::mean ? sum.terms() : 1;
  const double limit = traits(sum.compute_type()).largest / count;
  const Tensor magnitudes = sum.on_data([](double x) { return std::abs(x); });
  free_where(out,
             map([&](double size) { return std::isfinite(size) && size > limit; }, magnitudes));
}

void open_conventions(const Application& op, Balls& out) {
  const Accuracy accuracy = op.op().accuracy();
  Ball& y = out[0];
  if (accuracy == Accuracy::movement) return;
  if (accuracy == Accuracy::selection) {
    if (const std::optional<Tensor> real = real_result(op, y)) {
      free_where(y, outside_type(*real, y.type));  // Such as a bound of Clamp.
    }
    return free_where(y, nans_of(widened(y.center)));
  }
  if (is_integer(y.type)) {
    if (accuracy == Accuracy::mean) open_integer_fractions(op, out);
    open_overflow(op, y);
  }
  if (!is_real(y.type)) return;

  if (accuracy == Accuracy::sum || accuracy == Accuracy::mean) open_partial_overflow(op, y);
}

}  // namespace

Tensor nans_of(const Tensor& values) {
  return map([](double value) { return std::isnan(value); }, values);
}

Tensor outside_type(const Tensor& values, ElementType type) {
  const auto lowest = static_cast<double>(lowest_integer(type));
  const double past_highest = static_cast<double>(highest_integer(type)) + 1;
  const auto is_inside = [&](double x) { return lowest <= x && x < past_highest; };
  return map(std::not_fn(is_inside), values);
}

bool is_extreme_divisor(double x) {
  const double size = std::abs(x);
  return (0 < size && size < 0x1p-126) || (0x1p126 < size && size < 0x1p128);
}

void replace_outside(Ball& ball, FunctionRef<bool(int64_t)> allowed, int64_t harmless) {
  std::vector<int64_t> values = to_vector<int64_t>(ball.center);
  Tensor mask = filled(ball.shape(), 0);
  for (size_t i = 0; i < values.size(); ++i) {
    if (allowed(values[i])) continue;
    values[i] = harmless;
    mask.data<double>()[i] = 1;
  }
  ball.center = make_tensor(ball.type, ball.shape(), values);
  free_where(ball, mask);
}

void open_indices(const Ball& data, int64_t axis, bool may_be_negative, Ball& indices) {
  const int64_t rank = std::ssize(data.shape());
  if (axis < -rank || axis >= rank) return;  // Inference reports it.
  const int64_t extent = data.shape()[(axis + rank) % rank];
  const int64_t least = may_be_negative ? -extent : 0;
  replace_outside(indices, [&](int64_t index) { return least <= index && index < extent; }, 0);
}

void open_tuples(const Ball& data, int64_t first, bool may_be_negative, Ball& indices) {
  const int64_t depth = indices.shape().empty() ? 0 : indices.shape().back();
  if (depth == 0 || first < 0 || first > std::ssize(data.shape()) - depth) return;  // As above.
  int64_t position = 0;  // `replace_outside` asks in order.
  const auto is_allowed = [&](int64_t index) {
    const int64_t extent = data.shape()[first + position++ % depth];
    return (may_be_negative ? -extent : 0) <= index && index < extent;
  };
  replace_outside(indices, is_allowed, 0);
}

void free_marked(const Application& op, Ball& out, double (*mark)(double x, size_t input)) {
  if (!is_real(out.type)) return;
  const Tensors traced = op.with_data([&](const Ball& ball, size_t index) {
    return map([&](double x) { return mark(x, index); }, ball.center);
  });
  free_where(out, nans_of(traced[0]));
}

void open_ties(const Application& op, Balls& out) {
  const Winners first = winners(op, false);
  const Winners last = winners(op, true);
  const Tensor span = map(std::minus{}, last.indices, first.indices);
  widen_by(out[1], map([](double gap) { return std::abs(gap); }, span));
  // Where indices wrap between the two, those of the other equal values need not lie between.
  free_where(out[1],
             map(std::not_equal_to{}, span, map(std::minus{}, last.positions, first.positions)));
  free_where(out[1], map([](double y) { return !(y > -unbounded); }, widened(out[0].center)));
}

void open_integer_domain(const Application& op, Balls& out) {
  const std::optional<Tensor> real = real_result(op, out[0]);
  if (!real) return;
  const auto is_undefined = [](double y, double x) {
    return std::isnan(y) || (std::isinf(y) && x == 0);
  };
  free_where(out[0], map(is_undefined, *real, spread_to(out[0].shape(), op.in()[0].center)));
}

void open_integer_fractions(const Application& op, Balls& out) {
  if (const std::optional<Tensor> real = real_result(op, out[0])) {
    widen_by(out[0], map([](double y) { return y != std::trunc(y); }, *real));
  }
}

void open_infinite_arguments(const Application& op, Balls& out) {
  free_marked(op, out[0], [](double x, size_t /*input*/) { return std::isinf(x) ? anything : 1; });
}

void open_infinite_taps(const Application& op, Balls& out) {
  // On data of ones, only the padding can turn an infinite tap into NaN.
  free_marked(op, out[0], [](double x, size_t input) {
    return input == 0 || std::isfinite(x) ? 1 : unbounded;
  });
}

void open_overflow(const Application& op, Ball& out) {
  if (family(op.op()) == "Convert") {
    return free_where(out, outside_type(widened(op.in()[0].center), out.type));
  }
  if (rules_for(op.op()).saturates) return;
  const std::optional<Tensor> real = real_result(op, out);
  if (!real) return;
  const Accuracy accuracy = op.op().accuracy();
  if (accuracy == Accuracy::sum || accuracy == Accuracy::mean) {
    // A partial sum can reach the sum of all positive terms, or of all negative ones.
    const double count = accuracy == Accuracy::mean ? op.terms() : 1;
    const Tensor sizes = op.on_data([](double x) { return std::abs(x); });
    const double margin = 1 + 0x1p-40;  // Double cannot tell a 64-bit sum from the type's end.
    for (const double sign : {-1, 1}) {
      const auto part = [&](double y, double size) {
        return std::round(count * (y + sign * size) / 2 * margin);
      };
      free_where(out, outside_type(map(part, *real, sizes), out.type));
    }
  }
  // Double cannot tell a 64-bit result from the end of its range, but a wrapped one is far off.
  const double half_range = std::ldexp(1, traits(out.type).bits - 1);
  const auto has_wrapped = [&](double y, double stored) {
    return std::abs(y - stored) > half_range;
  };
  free_where(out, map(has_wrapped, *real, widened(out.center)));
}

void open_outputs(const Application& op, Latitude latitude, Balls& out) {
  if (family(op.op()) == "Convert") return open_conversion(op.in()[0], latitude, out[0]);
  if (op.in().empty() || out[0].center.size() == 0) return;
  const Rules& rules = rules_for(op.op());
  open_unspecified(op, out);
  if (rules.open_unspecified != nullptr) rules.open_unspecified(op, out);
  if (latitude == Latitude::unspecified) return;
  open_conventions(op, out);
  if (rules.open_conventions != nullptr) rules.open_conventions(op, out);
}

}  // namespace opref::judge
