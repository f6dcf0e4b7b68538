#include "opref/ops/col2im.h"

#include "opref/reference/col2im.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref::v15 {
namespace {

/// Keeps all arithmetic on positions far from overflow.
constexpr int64_t largest_step = (int64_t{1} << 31) - 1;

void check_pair(std::string_view name, const Integers& values, int64_t least) {
  const Interval allowed{least, largest_step};
  require(values.size() == 2 && allowed.contains(values[0]) && allowed.contains(values[1]), "C3",
          "{} is {}, but must be two values from {} to {}", name, format_list(values), least,
          largest_step);
}

/// Bounds on a height and a width, which must lie within `allowed`.
Intervals sizes(const Operand& pair, std::string_view name, Interval allowed) {
  require(list_length(pair, name, "C2").contains(2), "C2",
          "{} has shape {}, but must hold two values", name, pair.shape());
  Intervals entries = list_entries(pair, 2);
  for (Interval& entry : entries) {
    entry = require(intersect(entry, allowed), "C2", "{} holds {}, outside {} to {}", name, entry,
                    allowed.min, allowed.max);
  }
  return entries;
}

reference::Window window_of(const Col2Im& op, const Tensor& kernel_size) {
  reference::Window window;
  for (const int i : {0, 1}) {
    window.push_back({element<int64_t>(kernel_size, i), op.strides[i], op.dilations[i],
                      op.pads_begin[i], op.pads_end[i]});
  }
  return window;
}

}  // namespace

Types Col2Im::infer(Operands in) const {
  const PartialShape& data = in[0].shape();
  require(data.can_have_rank(2) || data.can_have_rank(3), "C1",
          "data has shape {}, but must have rank 2 or 3", data);
  const Intervals image = sizes(in[1], "output_size", Dimension());
  const Intervals kernel = sizes(in[2], "kernel_size", {1, largest_step});
  check_pair("strides", strides, 1);
  check_pair("dilations", dilations, 0);
  check_pair("pads_begin", pads_begin, 0);
  check_pair("pads_end", pads_end, 0);
  if (!data.has_rank()) return {data};

  Dimensions shape = data.dimensions();
  Dimension& channels = shape[shape.size() - 2];
  channels = require(exact_div(channels, kernel[0] * kernel[1]), "C4",
                     "data {} does not hold whole windows of {} by {}", data, kernel[0], kernel[1]);
  Dimension windows = 1;
  for (const int i : {0, 1}) {
    const Interval span = (kernel[i] - 1) * dilations[i] + 1;
    windows = windows *
              maximum(floor_div(image[i] + pads_begin[i] + pads_end[i] - span, strides[i]) + 1, 0);
  }
  require(intersect(shape.back(), windows), "C5", "data {} must hold {} windows", data, windows);
  shape.back() = image[0];
  shape.push_back(image[1]);
  return {PartialShape(shape)};
}

void Col2Im::evaluate(Inputs in, Outputs out) const {
  reference::col2im(in[0], window_of(*this, in[2]), out[0]);
}

int64_t Col2Im::terms(Inputs in) const {
  const reference::Window window = window_of(*this, in[2]);
  return reference::overlap(window[0], element<int64_t>(in[1], 0)) *
         reference::overlap(window[1], element<int64_t>(in[1], 1));
}

}  // namespace opref::v15

OPREF_DEFINE_OP(v15::Col2Im);
