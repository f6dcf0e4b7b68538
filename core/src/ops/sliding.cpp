#include "opref/ops/sliding.h"

#include <algorithm>

namespace opref {
namespace {

/// Keeps all arithmetic on window positions far from overflow.
constexpr int64_t largest_step = (int64_t{1} << 31) - 1;

void check_list(std::string_view name, const Integers& values, size_t axes, int64_t least,
                std::string_view constraint) {
  require(values.empty() || values.size() == axes, constraint,
          "{} has {} values for {} spatial axes", name, values.size(), axes);
  for (const int64_t value : values) {
    require(least <= value && value <= largest_step, constraint, "{} holds {}, outside {} to {}",
            name, value, least, largest_step);
  }
}

}  // namespace

void Sliding::spell_out(Operands in) {
  const PartialShape& data = in[0].shape();
  const size_t axes = data.has_rank() ? data.rank() - 2 : spatial_rank().value_or(0);
  strides.resize(axes, 1);
  dilations.resize(axes, 1);
  pads_begin.resize(axes, 0);
  pads_end.resize(axes, 0);
}

std::optional<size_t> Sliding::spatial_rank() const {
  for (const Integers* list : {&strides, &dilations, &pads_begin, &pads_end}) {
    const bool ignored =
        auto_pad != AutoPad::explicit_pads && (list == &pads_begin || list == &pads_end);
    if (!list->empty() && !ignored) return list->size();
  }
  return std::nullopt;
}

void Sliding::check(size_t axes, std::string_view constraint) const {
  check_list("strides", strides, axes, 1, constraint);
  check_list("dilations", dilations, axes, 1, constraint);
  if (auto_pad != AutoPad::explicit_pads) return;
  check_list("pads_begin", pads_begin, axes, -largest_step, constraint);
  check_list("pads_end", pads_end, axes, -largest_step, constraint);
}

reference::WindowAxis Sliding::along(size_t axis) const {
  const auto item = [&](const Integers& list, int64_t absent) {
    return list.empty() ? absent : list[axis];
  };
  reference::WindowAxis result{.stride = item(strides, 1), .dilation = item(dilations, 1)};
  if (auto_pad == AutoPad::explicit_pads) {
    result.pad_begin = item(pads_begin, 0);
    result.pad_end = item(pads_end, 0);
  }
  return result;
}

Dimension Sliding::travel(size_t axis, Dimension input, Dimension taps,
                          std::string_view constraint) const {
  const reference::WindowAxis step = along(axis);
  require(taps.max >= 1, constraint, "the window is empty along spatial axis {}", axis);
  const Dimension span = (maximum(taps, 1) - 1) * step.dilation + 1;
  const Interval padded = input + step.pad_begin + step.pad_end;
  require(span.min <= std::min(padded.max, max_elements), constraint,
          "along spatial axis {} the window spans {}, but the padded data only {}", axis, span,
          padded);
  return maximum(padded - span, 0);
}

Dimension Sliding::positions(size_t axis, Dimension input, Dimension taps,
                             std::string_view constraint) const {
  const int64_t stride = along(axis).stride;
  if (!pads_to_same_size()) return floor_div(travel(axis, input, taps, constraint), stride) + 1;
  travel(axis, Dimension(), taps, constraint);  // Any window fits, but it needs a tap.
  return ceil_div(input, stride);
}

reference::Window Sliding::window(const Shape& data, std::span<const int64_t> taps) const {
  reference::Window result;
  for (size_t i = 0; i < taps.size(); ++i) {
    reference::WindowAxis& axis = result.emplace_back(along(i));
    axis.taps = taps[i];
    if (!pads_to_same_size()) continue;
    const int64_t input = data[i + 2];
    const int64_t covered =
        (ceil_div(Dimension(input), axis.stride).min - 1) * axis.stride + axis.span();
    const int64_t total = std::max<int64_t>(covered - input, 0);
    axis.pad_begin = auto_pad == AutoPad::same_upper ? total / 2 : total - total / 2;
    axis.pad_end = total - axis.pad_begin;
  }
  return result;
}

}  // namespace opref
