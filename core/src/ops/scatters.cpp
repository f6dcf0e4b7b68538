#include "opref/ops/scatters.h"

#include <algorithm>

#include "opref/reference/scatter.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

using reference::Combine;

Combine combine_of(ElementsReduction reduction) {
  using enum Combine;
  return std::array{none, sum, prod, min, max, mean}[static_cast<size_t>(reduction)];
}

Combine combine_of(SlicesReduction reduction) {
  using enum Combine;
  return std::array{none, sum, sub, prod, min, max}[static_cast<size_t>(reduction)];
}

/// A mean counts as a sum, since it leaves no choice in how an integer rounds.
Accuracy accuracy_of(Combine how) {
  if (how == Combine::none) return Accuracy::movement;
  if (how == Combine::min || how == Combine::max) return Accuracy::selection;
  return how == Combine::prod ? Accuracy::composite : Accuracy::sum;
}

Tensor ones(const Shape& shape) {
  Tensor result(ElementType::f64, shape);
  std::fill_n(result.data<double>(), result.size(), 1);
  return result;
}

/// The most terms of one element, which a scatter that sums finds from ones.
int64_t most_terms(const Op& sum, Inputs in) {
  Tensors operands(in.begin(), in.end());
  operands[0] = ones(in[0].shape());
  operands[2] = ones(in[2].shape());
  const Tensor counts = sum.evaluate(operands)[0];
  const std::span<const double> values(counts.data<double>(), counts.size());
  return values.empty() ? 1 : static_cast<int64_t>(std::ranges::max(values));
}

std::optional<size_t> scatter_axis(Operands in) {
  require(in[0].shape() != PartialShape{}, "C1", "the data is a scalar, which has no axis");
  return checked_axis(in[3], in[0].shape(), "C1");
}

PartialShape scattered_elements_shape(Operands in) {
  const PartialShape& data = in[0].shape();
  const std::optional<size_t> axis = scatter_axis(in);
  const PartialShape indices =
      require(intersect(in[1].shape(), in[2].shape()), "C2", "indices {} and updates {} differ",
              in[1].shape(), in[2].shape());
  if (!indices.has_rank()) return data;
  require(data.can_have_rank(indices.rank()), "C2", "data {} and indices {} differ in rank", data,
          indices);
  for (size_t i = 0; axis && i < data.rank(); ++i) {
    require(i == *axis || indices[i].min <= data[i].max, "C3",
            "indices {} reach beyond data {} in axis {}", indices, data, i);
  }
  return data.or_rank(indices.rank());
}

PartialShape scattered_nd_shape(Operands in) {
  const PartialShape& data = in[0].shape();
  const PartialShape& indices = in[1].shape();
  const PartialShape& updates = in[2].shape();
  require(data != PartialShape{} && indices != PartialShape{}, "C1",
          "data {} and indices {} must each have an axis", data, indices);
  if (!data.has_rank() || !indices.has_rank()) return data;
  const Dimension depth =
      require(intersect(indices[indices.rank() - 1], {0, std::ssize(data.dimensions())}), "C1",
              "the tuples of indices {} are too long for data {}", indices, data);
  if (!depth.is_static()) return data;

  Dimensions slices(indices.dimensions().begin(), indices.dimensions().end() - 1);
  for (size_t i = depth.min; i < data.rank(); ++i) slices.push_back(data[i]);
  const PartialShape expected(slices);
  require(slices.empty() ? updates.size().contains(1) : intersect(expected, updates).has_value(),
          "C2", "updates has shape {}, but must have {}", updates, expected);
  return data;
}

}  // namespace

Types v3::ScatterUpdate::infer(Operands in) {
  const PartialShape& data = in[0].shape();
  const PartialShape& indices = in[1].shape();
  const std::optional<size_t> axis = scatter_axis(in);
  if (!data.has_rank() || !indices.has_rank()) return {data};
  Dimensions slices(data.rank() - 1 + indices.rank());
  if (axis) {
    const auto at = data.dimensions().begin() + static_cast<int64_t>(*axis);
    auto next = std::copy(data.dimensions().begin(), at, slices.begin());
    next = std::ranges::copy(indices.dimensions(), next).out;
    std::copy(at + 1, data.dimensions().end(), next);
  }
  const PartialShape expected(slices);
  require(intersect(expected, in[2].shape()), "C2", "updates has shape {}, but must have {}",
          in[2].shape(), expected);
  return {data};
}

void v3::ScatterUpdate::evaluate(Inputs in, Outputs out) {
  reference::scatter(in[0], in[1], in[2], axis_index(in[3], in[0].rank()), out[0]);
}

Types v3::ScatterElementsUpdate::infer(Operands in) { return {scattered_elements_shape(in)}; }
void v3::ScatterElementsUpdate::evaluate(Inputs in, Outputs out) {
  v12::ScatterElementsUpdate{}.evaluate(in, out);
}

Accuracy v12::ScatterElementsUpdate::refined_accuracy() const {
  return accuracy_of(combine_of(reduction));
}

Types v12::ScatterElementsUpdate::infer(Operands in) const {
  const ElementType type = in[0].type.element;
  const bool is_numeric = is_float(type) || is_integer(type) || type == ElementType::dynamic;
  require(is_numeric || reduction == ElementsReduction::none ||
              (type == ElementType::boolean && reduction != ElementsReduction::mean),
          "C4", "{} elements have no {}", type, names(reduction)[static_cast<size_t>(reduction)]);
  return {scattered_elements_shape(in)};
}

void v12::ScatterElementsUpdate::evaluate(Inputs in, Outputs out) const {
  reference::scatter_elements(in[0], in[1], in[2], axis_index(in[3], in[0].rank()),
                              {combine_of(reduction), use_init_val}, out[0]);
}

int64_t v12::ScatterElementsUpdate::terms(Inputs in) const {
  return most_terms(ScatterElementsUpdate{ElementsReduction::sum, use_init_val}, in);
}

Types v3::ScatterNDUpdate::infer(Operands in) { return {scattered_nd_shape(in)}; }
void v3::ScatterNDUpdate::evaluate(Inputs in, Outputs out) {
  v15::ScatterNDUpdate{}.evaluate(in, out);
}

Accuracy v15::ScatterNDUpdate::refined_accuracy() const {
  return accuracy_of(combine_of(reduction));
}

Types v15::ScatterNDUpdate::infer(Operands in) { return {scattered_nd_shape(in)}; }
void v15::ScatterNDUpdate::evaluate(Inputs in, Outputs out) const {
  reference::scatter_nd(in[0], in[1], in[2], {combine_of(reduction)}, out[0]);
}

int64_t v15::ScatterNDUpdate::terms(Inputs in) {
  return most_terms(ScatterNDUpdate{SlicesReduction::sum}, in);
}

}  // namespace opref

OPREF_DEFINE_OP(v3::ScatterUpdate);
OPREF_DEFINE_OP(v3::ScatterElementsUpdate);
OPREF_DEFINE_OP(v12::ScatterElementsUpdate);
OPREF_DEFINE_OP(v3::ScatterNDUpdate);
OPREF_DEFINE_OP(v15::ScatterNDUpdate);
