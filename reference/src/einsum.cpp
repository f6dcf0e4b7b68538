#include "opref/reference/einsum.h"

#include <cmath>
#include <limits>

#include "opref/reference/codec.h"
#include "opref/reference/convert.h"
#include "opref/reference/movement.h"
#include "src/contraction.h"
#include "src/settled_contraction.h"

namespace opref::reference {
namespace {

/// Drops the axes of extent 1, and takes the diagonal of those that share a label.
Labelled labelled(const Tensor& tensor, const Labels& labels, Extents& extents) {
  Labelled result{tensor, {}, {}};
  const Shape strides = dense_layout(tensor.shape()).strides;
  std::map<int, int64_t> steps;
  for (size_t axis = 0; axis < labels.size(); ++axis) {
    if (tensor.shape()[axis] == 1) continue;
    extents[labels[axis]] = tensor.shape()[axis];
    steps[labels[axis]] += strides[axis];
    result.labels = joined(result.labels, {labels[axis]});
  }
  for (const int label : result.labels) result.strides.push_back(steps[label]);
  return result;
}

std::span<double> doubles(Tensor& tensor) {
  return {tensor.data<double>(), static_cast<size_t>(tensor.size())};
}

/// A float Einsum that takes several steps. They run in double and factor the sum, which changes
/// its roundings, its infinities and the sign of its zeros. The same steps on other values tell
/// what the plain sum of all products gives.
class SteppedSum {
 public:
  SteppedSum(Contractor contractor, std::vector<Labelled> operands, Labels output,
             const Labels& inner)
      : contractor_(std::move(contractor)),
        operands_(std::move(operands)),
        output_(std::move(output)) {
    for (const int64_t extent : contractor_.shape(inner)) terms_ *= static_cast<double>(extent);
    for (Labelled& operand : operands_) {
      operand.tensor = converted(operand.tensor, ElementType::f64);
    }
  }

  /// The sums, to be rounded to `type`. Those of two operands are settled.
  Tensor compute(ElementType type) const {
    Tensor sums = contractor_.contract(operands_, output_, ElementType::f64);
    if (operands_.size() == 2 && type != ElementType::f64) {
      settle_contraction(contractor_, operands_[0], operands_[1], output_,
                         on([](double x) { return std::abs(x); }), type, doubles(sums));
    }
    if (terms_ > 0x1p53) return sums;  // Double can no longer count the terms.
    if (std::ranges::any_of(doubles(sums), [](double y) { return std::isinf(y); })) {
      mend_infinities(doubles(sums));
    }
    if (std::ranges::count(doubles(sums), 0) > 0) mend_zeros(doubles(sums));
    return sums;
  }

 private:
  /// The Einsum of `function` of each element.
  Tensor on(const auto& function) const {
    std::vector<Labelled> changed = operands_;
    for (Labelled& operand : changed) {
      operand.tensor = copied(operand.tensor);
      for (double& x : doubles(operand.tensor)) x = function(x);
    }
    return contractor_.contract(changed, output_, ElementType::f64);
  }

  /// A sum is infinite only if all terms with an infinite factor are the same infinity.
  void mend_infinities(std::span<double> sums) const {
    const auto sign = [](double x) { return x == 0 ? 0 : std::copysign(1, x); };
    Tensor finite = on([](double x) { return std::isfinite(x) ? 1 : 0; });
    Tensor signs = on(sign);
    Tensor finite_signs = on([&](double x) { return std::isfinite(x) ? sign(x) : 0; });
    for (size_t i = 0; i < sums.size(); ++i) {
      if (std::abs(doubles(signs)[i] - doubles(finite_signs)[i]) != terms_ - doubles(finite)[i]) {
        sums[i] = std::numeric_limits<double>::quiet_NaN();
      }
    }
  }

  /// A sum is -0 only if all its terms are negative.
  void mend_zeros(std::span<double> sums) const {
    Tensor signs = on([](double x) { return std::copysign(1, x); });
    for (size_t i = 0; i < sums.size(); ++i) {
      if (sums[i] == 0) sums[i] = doubles(signs)[i] == -terms_ ? -0.0 : 0.0;
    }
  }

  Contractor contractor_;
  std::vector<Labelled> operands_;
  Labels output_;
  double terms_ = 1;
};

}  // namespace

void einsum(std::span<const Tensor> operands, std::span<const Labels> inputs, const Labels& output,
            Tensor& out) {
  if (out.size() == 0) return;
  if (std::ranges::count(operands, 0, &Tensor::size) > 0) {
    return broadcast(make_tensor(out.type(), {}, {0.0}), out);
  }
  Extents extents;
  std::vector<Labelled> views;
  Labels all;
  for (size_t i = 0; i < operands.size(); ++i) {
    all = joined(all, views.emplace_back(labelled(operands[i], inputs[i], extents)).labels);
  }
  const Labels kept = filtered(output, [&](int label) { return has(all, label); });
  const Labels inner = filtered(all, [&](int label) { return !has(kept, label); });
  const auto is_shared = [&](int label) {
    return has(views.front().labels, label) && has(views.back().labels, label);
  };
  const Contractor contractor(extents);
  // Integers wrap, which no order of steps changes.
  const bool is_direct =
      is_integer(out.type()) || (views.size() <= 2 && std::ranges::all_of(inner, is_shared));
  const Tensor result = is_direct ? contractor.contract(views, kept, out.type())
                                  : SteppedSum(contractor, views, kept, inner).compute(out.type());
  out = converted(result, out.type()).reshaped(out.shape());
}

}  // namespace opref::reference
