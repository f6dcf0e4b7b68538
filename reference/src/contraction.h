#pragma once

#include <algorithm>
#include <map>

#include "opref/reference/einsum.h"
#include "src/layout.h"

/// @file
/// Tensors whose axes have labels, and the steps that an Einsum is made of.

namespace opref::reference {

/// The extent of each label. Those of extent 1 are left out, here and in all that follows.
using Extents = std::map<int, int64_t>;

/// A view of a tensor with one axis for each of its distinct labels.
struct Labelled {
  Tensor tensor;
  Labels labels;
  Shape strides;

  /// Its elements over the axes `order`; it repeats along those that it lacks.
  Layout layout(const Labels& order) const;
};

inline bool has(const Labels& labels, int label) {
  return std::ranges::find(labels, label) != labels.end();
}

/// The labels that `keep` holds for, in their order.
Labels filtered(Labels labels, const auto& keep) {
  std::erase_if(labels, [&](int label) { return !keep(label); });
  return labels;
}

/// The labels of `a`, then the others of `b`.
Labels joined(Labels a, const Labels& b);

/// Contracts operands of the given extents, none of which is 0.
class Contractor {
 public:
  explicit Contractor(Extents extents) : extents_(std::move(extents)) {}

  Shape shape(const Labels& labels) const;

  /// `x` with its axes in that order, without a copy if they are already.
  Tensor arranged(const Labelled& x, const Labels& order) const;

  /// The result, dense in the order of `output`. Each step rounds or wraps to `type`.
  Tensor contract(std::vector<Labelled> operands, const Labels& output, ElementType type) const;

 private:
  Labelled dense(Tensor tensor, const Labels& labels) const;
  Labelled summed(const Labelled& x, const Labels& kept, ElementType type) const;
  Labelled multiplied(const Labelled& a, const Labelled& b, const Labels& kept,
                      ElementType type) const;
  std::pair<size_t, size_t> cheapest_pair(std::span<const Labelled> operands,
                                          const Labels& output) const;

  Extents extents_;
};

}  // namespace opref::reference
