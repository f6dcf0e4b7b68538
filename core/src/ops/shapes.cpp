#include "opref/ops/shapes.h"

#include "opref/reference/codec.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// The extent that a pattern entry other than -1 gives. `copied` is what a 0 stands for, if
/// anything.
Dimension pattern_extent(Interval entry, std::optional<Dimension> copied) {
  if (entry.min < 0) return {};  // It could be -1.
  if (entry.min > 0 || !copied) return entry;
  return entry.max == 0 ? *copied : hull(*copied, {1, entry.max});
}

/// The extent q with q * `others` = `elements`; where both are zero, that is 0.
std::optional<Dimension> remaining_extent(Dimension elements, Dimension others) {
  if (others == 0) return intersect(elements, 0);
  return exact_div(elements, others);
}

}  // namespace

Types v1::Reshape::infer(Operands in) const {
  const PartialShape& data = in[0].shape();
  require(in[1].shape().can_have_rank(1), "C1", "the pattern has shape {}, but must be a list",
          in[1].shape());
  const Dimension length = in[1].shape().size();
  require(length.min <= int64_t{max_rank}, "C1", "the pattern has {} entries", length);
  const std::optional<Intervals> pattern = in[1].intervals();
  if (!pattern) return {PartialShape::unknown_rank()};

  // Copied axes cancel, so they are left out of both products.
  PartialShape uncopied = data;
  Dimension others = 1;
  bool may_copy_zero = false;  // The products are then 0 or not, and tell nothing.
  std::optional<size_t> open_axis;
  Dimensions result(pattern->size());
  for (size_t axis = 0; axis < result.size(); ++axis) {
    const Interval entry = (*pattern)[axis];
    require(entry.max >= (open_axis ? 0 : -1), "C2",
            "pattern entry {} is {}, but only one may be negative, and only -1", axis, entry.max);
    if (entry.max == -1) {
      open_axis = axis;
      continue;
    }
    std::optional<Dimension> copied;
    if (special_zero && !data.has_rank()) copied = Dimension();
    if (special_zero && axis < data.rank()) copied = data[axis];
    result[axis] = pattern_extent(entry, copied);
    if (special_zero && entry == 0) {
      require(copied, "C3", "pattern entry {} copies an axis that {} lacks", axis, data);
      if (data.has_rank()) uncopied[axis] = 1;
    } else {
      others = others * result[axis];
      may_copy_zero = may_copy_zero || (entry.contains(0) && copied && copied->contains(0));
    }
  }
  if (open_axis && !may_copy_zero) {
    result[*open_axis] =
        require(remaining_extent(uncopied.size(), others), "C4",
                "shape {} does not divide into parts of {} elements", data, others);
  }
  const PartialShape shape(result);
  require(intersect(data.size(), shape.size()), "C4", "shapes {} and {} differ in size", data,
          shape);
  return {shape};
}

Types Measuring::infer(Operands in) {
  const PartialShape& shape = in[0].shape();
  return {PartialShape{shape.has_rank() ? Dimension(std::ssize(shape.dimensions())) : Dimension()}};
}

void Measuring::evaluate(Inputs in, Outputs out) {
  store(in[0].shape().data(), std::ssize(in[0].shape()), out[0], 0);
}

}  // namespace opref

OPREF_DEFINE_OP(v1::Reshape);
OPREF_DEFINE_OP(v1::ShapeOf);
OPREF_DEFINE_OP(v3::ShapeOf);
