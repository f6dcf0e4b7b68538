// GatherTree, whose indices have the type of its data.

#include <algorithm>

#include "src/judge/input_errors.h"
#include "src/judge/rules.h"

namespace opref::judge {
namespace {

/// Sets the elements that are no whole number from 0 to `limit` to 0, and frees them.
void open_counts(Ball& ball, double limit) {
  const Tensor values = widened(ball.center);
  const Tensor is_bad =
      map([&](double x) { return x < 0 || x > limit || x != std::trunc(x); }, values);
  const Tensor mended = map([](double x, double bad) { return bad != 0 ? 0 : x; }, values, is_bad);
  ball.center = reference::converted(mended, ball.center.type());
  free_where(ball, is_bad);
}

void open_parents_and_lengths(const Op& /*op*/, Balls& in) {
  if (in[1].shape().size() != 3) return;  // Inference reports it.
  open_counts(in[1], static_cast<double>(in[1].shape()[2] - 1));
  open_counts(in[2], unbounded);
}

/// Walks each beam back, as the kernel does, to find the doubt that it meets.
class Doubts {
 public:
  explicit Doubts(BallSpan in) : shape_(in[0].shape()) {
    for (const Ball& ball : in) {
      centers_.push_back(widened(ball.center));
      radii_.push_back(ball.radius_or_zeros());
    }
  }

  /// Writes the radii of one beam. All of it is open if its course or its end could change.
  void write(int64_t batch, int64_t beam, double* radii) const {
    const double end = doubles(centers_[3])[0];
    const double end_radius = doubles(radii_[3])[0];
    const auto at = [&](int64_t step, int64_t which) {
      return (step * shape_[1] + batch) * shape_[2] + which;
    };
    const auto length =
        static_cast<int64_t>(std::min(doubles(centers_[2])[batch], static_cast<double>(shape_[0])));
    double course = doubles(radii_[2])[batch];
    int64_t ended = length;
    for (int64_t step = length - 1, followed = beam; step >= 0; --step) {
      const int64_t i = at(step, followed);
      const double reach = doubles(radii_[0])[i] + end_radius;
      const double gap = std::abs(doubles(centers_[0])[i] - end);
      if (!(gap > reach)) course += reach;
      if (gap == 0) ended = step;
      if (step > 0) course += doubles(radii_[1])[i];
      radii[at(step, beam)] = doubles(radii_[0])[i];
      followed = static_cast<int64_t>(doubles(centers_[1])[i]);
    }
    for (int64_t step = ended; step < shape_[0]; ++step) radii[at(step, beam)] = end_radius;
    for (int64_t step = 0; course != 0 && step < shape_[0]; ++step) {
      radii[at(step, beam)] = course > 0 ? unbounded : anything;
    }
  }

 private:
  Shape shape_;
  Tensors centers_;
  Tensors radii_;
};

bool carry_beams(const Application& op, Balls& out) {
  const Doubts doubts(op.in());
  const Shape& shape = out[0].shape();
  out[0].radius = filled(shape, 0);
  for (int64_t i = 0; shape[0] > 0 && i < shape[1] * shape[2]; ++i) {
    doubts.write(i / shape[2], i % shape[2], out[0].radius.data<double>());
  }
  return true;
}

}  // namespace

RuleTable gather_tree_rules() {
  return {{"GatherTree", {.open_inputs = open_parents_and_lengths, .carry = carry_beams}}};
}

}  // namespace opref::judge
