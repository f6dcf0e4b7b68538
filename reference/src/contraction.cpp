#include "src/contraction.h"

#include <limits>

#include "opref/reference/arithmetic.h"
#include "opref/reference/convert.h"
#include "opref/reference/parallel.h"
#include "opref/reference/reduction.h"
#include "src/copier.h"
#include "src/product.h"

namespace opref::reference {
namespace {

/// The labels of the output and of all operands but two.
Labels needed_beyond(std::span<const Labelled> operands, size_t a, size_t b, Labels output) {
  for (size_t i = 0; i < operands.size(); ++i) {
    if (i != a && i != b) output = joined(std::move(output), operands[i].labels);
  }
  return output;
}

}  // namespace

Layout Labelled::layout(const Labels& order) const {
  Layout result;
  for (const int label : order) {
    const auto found = std::ranges::find(labels, label);
    result.strides.push_back(found == labels.end() ? 0 : strides[found - labels.begin()]);
  }
  return result;
}

Labels joined(Labels a, const Labels& b) {
  for (const int label : b) {
    if (!has(a, label)) a.push_back(label);
  }
  return a;
}

Shape Contractor::shape(const Labels& labels) const {
  Shape result;
  for (const int label : labels) result.push_back(extents_.at(label));
  return result;
}

Labelled Contractor::dense(Tensor tensor, const Labels& labels) const {
  return {std::move(tensor), labels, dense_layout(shape(labels)).strides};
}

Tensor Contractor::arranged(const Labelled& x, const Labels& order) const {
  const Shape box = shape(order);
  if (x.layout(order).strides == dense_layout(box).strides) return x.tensor.reshaped(box);
  Tensor result(x.tensor.type(), box);
  copy_box(box, x.tensor, x.layout(order), result, dense_layout(box));
  return result;
}

Labelled Contractor::summed(const Labelled& x, const Labels& kept, ElementType type) const {
  AxisSet axes;
  for (size_t axis = 0; axis < x.labels.size(); ++axis) axes[axis] = !has(kept, x.labels[axis]);
  if (axes.none()) return x;
  const Labels rest = filtered(x.labels, [&](int label) { return has(kept, label); });
  Tensor sums(type, shape(rest));
  reduce_sum(converted(arranged(x, x.labels), type), axes, sums);
  return dense(sums, rest);
}

/// A batch of matrix products. Each label that is not `kept` belongs to both operands.
Labelled Contractor::multiplied(const Labelled& a, const Labelled& b, const Labels& kept,
                                ElementType type) const {
  const Labels shared = filtered(a.labels, [&](int label) { return has(b.labels, label); });
  const Labels inner = filtered(shared, [&](int label) { return !has(kept, label); });
  if (inner.empty()) {
    // Nothing is summed. As 1 by 1 matrices, an element-wise product would crawl.
    const Labels all =
        filtered(kept, [&](int label) { return has(a.labels, label) || has(b.labels, label); });
    const auto aligned = [&](const Labelled& x) {
      Shape box = shape(all);
      for (size_t axis = 0; axis < all.size(); ++axis) {
        if (!has(x.labels, all[axis])) box[axis] = 1;
      }
      const Labels own = filtered(all, [&](int label) { return has(x.labels, label); });
      return converted(arranged(x, own), type).reshaped(box);
    };
    Tensor products(type, shape(all));
    multiply(aligned(a), aligned(b), products);
    return dense(products, all);
  }

  const Labels batch = filtered(kept, [&](int label) { return has(shared, label); });
  const int64_t terms = element_count(shape(inner));
  const auto lines_of = [&](const Labelled& x) {
    return filtered(x.labels, [&](int label) { return !has(shared, label); });
  };
  // Either the terms or the lines may be adjacent, so keep whichever the operand ends with.
  const auto first_matrix = [&](const Labelled& x, Tensor& matrices) {
    const Labels lines = lines_of(x);
    const int64_t count = element_count(shape(lines));
    const bool by_lines = has(lines, x.labels.back());
    matrices = arranged(x, joined(batch, by_lines ? joined(inner, lines) : joined(lines, inner)));
    return by_lines ? Factor{&matrices, 0, count, 1, count} : Factor{&matrices, 0, count, terms, 1};
  };
  const Labels labels = joined(joined(batch, lines_of(a)), lines_of(b));
  Tensor left;
  Tensor right;
  Tensor sums(type, shape(labels));
  Product first{first_matrix(a, left), first_matrix(b, right), terms, &sums, 0, 0};
  first.row_stride = first.right.lines;
  parallel_for_coarse(element_count(shape(batch)), first.cost(), [&](int64_t begin, int64_t end) {
    Product product = first;
    for (int64_t matrix = begin; matrix < end; ++matrix) {
      product.left.offset = matrix * first.left.lines * terms;
      product.right.offset = matrix * first.right.lines * terms;
      product.offset = matrix * first.left.lines * first.right.lines;
      multiply(product);
    }
  });
  return dense(sums, labels);
}

/// The two operands whose contraction frees the most memory, or takes the least.
std::pair<size_t, size_t> Contractor::cheapest_pair(std::span<const Labelled> operands,
                                                    const Labels& output) const {
  std::map<int, int64_t> uses;
  for (const int label : output) ++uses[label];
  for (const Labelled& operand : operands) {
    for (const int label : operand.labels) ++uses[label];
  }
  const auto size = [&](const Labels& labels) {
    double count = 1;
    for (const int label : labels) count *= static_cast<double>(extents_.at(label));
    return count;
  };
  std::pair<size_t, size_t> best{0, 1};
  double least = std::numeric_limits<double>::infinity();
  for (size_t j = 1; j < operands.size(); ++j) {
    for (size_t i = 0; i < j; ++i) {
      const Labels& a = operands[i].labels;
      const Labels& b = operands[j].labels;
      const auto stays = [&](int x) { return uses[x] > 2 || !has(a, x) || !has(b, x); };
      const double growth = size(filtered(joined(a, b), stays)) - size(a) - size(b);
      if (growth < least) best = {i, j};
      least = std::min(least, growth);
    }
  }
  return best;
}

Tensor Contractor::contract(std::vector<Labelled> operands, const Labels& output,
                            ElementType type) const {
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i] = summed(operands[i], needed_beyond(operands, i, i, output), type);
  }
  while (operands.size() > 1) {
    const auto [i, j] = cheapest_pair(operands, output);
    operands[i] = multiplied(operands[i], operands[j], needed_beyond(operands, i, j, output), type);
    operands.erase(operands.begin() + static_cast<int64_t>(j));
  }
  return arranged(operands[0], output);
}

}  // namespace opref::reference
