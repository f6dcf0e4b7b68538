#include "opref/ops/pools.h"

#include "opref/reference/pooling.h"
#include "src/ops/axes.h"
#include "src/ops/define.h"

namespace opref {
namespace {

/// A kernel takes no memory, so only this limits the taps of a window that lies on padding.
constexpr int64_t most_spare_taps = int64_t{1} << 20;

/// The number of windows along one axis of `extent` elements. It never falls as the extent grows.
int64_t window_count(const Sliding& sliding, size_t axis, int64_t extent, int64_t taps,
                     PoolRounding rounding) {
  const int64_t whole = sliding.positions(axis, extent, taps, "C3").min;
  if (rounding == PoolRounding::floor || whole == 0) return whole;
  reference::WindowAxis window = sliding.along(axis);
  window.taps = taps;
  // Automatic padding ends with the last whole window, so leaving it out changes nothing here.
  const int64_t reached = (whole - 1) * window.stride + window.span() - window.pad_begin;
  const int64_t count = whole + (reached < extent + window.pad_end ? 1 : 0);
  const bool starts_behind_data = (count - 1) * window.stride - window.pad_begin >= extent;
  return count - (rounding == PoolRounding::ceil_torch && starts_behind_data ? 1 : 0);
}

Dimension window_counts(const Sliding& sliding, size_t axis, Dimension input, int64_t taps,
                        PoolRounding rounding) {
  sliding.positions(axis, input, taps, "C3");
  const reference::WindowAxis step = sliding.along(axis);
  const int64_t least_fitting =
      sliding.pads_to_same_size() ? 0
                                  : (taps - 1) * step.dilation + 1 - step.pad_begin - step.pad_end;
  const auto count = [&](int64_t extent) {
    return window_count(sliding, axis, std::clamp(extent, least_fitting, 2 * max_elements), taps,
                        rounding);
  };
  return {count(input.min), input.max > max_elements ? Dimension::unbounded : count(input.max)};
}

PartialShape pooled_shape(const Sliding& sliding, const Integers& kernel, PoolRounding rounding,
                          PartialShape data) {
  const size_t axes = kernel.size();
  require(1 <= axes && axes <= 3 && data.can_have_rank(axes + 2), "C1",
          "data {} and kernel {} do not make a 1D, 2D or 3D pool", data, format_list(kernel));
  data = data.or_rank(axes + 2);
  require(!sliding.strides.empty(), "C2", "strides has no values");
  sliding.check(axes, "C2");

  Dimensions result{data[0], data[1]};
  for (size_t axis = 0; axis < axes; ++axis) {
    const reference::WindowAxis step = sliding.along(axis);
    require(step.pad_begin >= 0 && step.pad_end >= 0, "C2",
            "the padding of spatial axis {} is negative", axis);
    result.push_back(window_counts(sliding, axis, data[axis + 2], kernel[axis], rounding));
  }
  const Dimension taps = PartialShape(kernel).size();
  const Dimension elements = product(std::span(data.dimensions()).subspan(2));
  require(taps.min - most_spare_taps <= elements.max, "C4",
          "the window has {} taps, but a channel only {} elements", taps, elements);
  return result;
}

}  // namespace

template <class Rounding>
Types Pooling<Rounding>::infer(Operands in) const {
  return {pooled_shape(*this, kernel, static_cast<PoolRounding>(rounding_type), in[0].shape())};
}

void v1::MaxPool::evaluate(Inputs in, Outputs out) const {
  reference::max_pool(in[0], window(in[0].shape(), kernel), out[0]);
}

template <class Rounding>
Types IndexedMaxPooling<Rounding>::infer(Operands in) const {
  const TensorType pooled = Pooling<Rounding>::infer(in)[0];
  checked_axis(axis, pooled.shape, "C5");
  return {pooled, pooled};
}

template <class Rounding>
void IndexedMaxPooling<Rounding>::evaluate(Inputs in, Outputs out) const {
  reference::max_pool(in[0], this->window(in[0].shape(), this->kernel),
                      axis_index(axis, in[0].rank()), out[0], out[1]);
}

template <class Rounding>
void AveragePooling<Rounding>::evaluate(Inputs in, Outputs out) const {
  reference::avg_pool(in[0], this->window(in[0].shape(), this->kernel), exclude_pad, out[0]);
}

template struct Pooling<EarlyPoolRounding>;
template struct Pooling<PoolRounding>;
template struct IndexedMaxPooling<EarlyPoolRounding>;
template struct IndexedMaxPooling<PoolRounding>;
template struct AveragePooling<EarlyPoolRounding>;
template struct AveragePooling<PoolRounding>;

}  // namespace opref

OPREF_DEFINE_OP(v1::MaxPool);
OPREF_DEFINE_OP(v8::MaxPool);
OPREF_DEFINE_OP(v14::MaxPool);
OPREF_DEFINE_OP(v1::AvgPool);
OPREF_DEFINE_OP(v14::AvgPool);
OPREF_DEFINE_OP(v16::AvgPool);
