#pragma once

#include <cstdint>
#include <span>

#include "opref/ops/definition.h"
#include "opref/reference/window.h"

namespace opref {

/// Where a window's padding comes from. @see windows.md
enum class AutoPad : uint8_t { explicit_pads, same_upper, same_lower, valid };
constexpr auto names(AutoPad /*mode*/) {
  return name_table("explicit|notset", "same_upper|auto", "same_lower", "valid");
}

/// How a window slides over the spatial axes: what convolutions and pools share. An empty list
/// means ones for strides and dilations, and zeros for pads.
struct Sliding {
  Integers strides;
  Integers pads_begin;
  Integers pads_end;
  Integers dilations;
  AutoPad auto_pad = AutoPad::explicit_pads;

  void attributes(auto& visit) {
    visit("strides", strides);
    visit("pads_begin", pads_begin);
    visit("pads_end", pads_end);
    visit("dilations", dilations);
    visit("auto_pad", auto_pad);
  }

  void spell_out(Operands in);

  /// The number of spatial axes, if one of the lists tells.
  std::optional<size_t> spatial_rank() const;

  /// Requires that the lists suit that many spatial axes.
  void check(size_t axes, std::string_view constraint) const;

  /// How far a window of `taps` can move along spatial axis `axis` of the padded `input`. Requires
  /// that it has a tap and fits. Not for the `same_` modes, whose padding follows from the output.
  Dimension travel(size_t axis, Dimension input, Dimension taps, std::string_view constraint) const;

  /// The number of whole windows along that axis, in any mode, under the same constraint.
  Dimension positions(size_t axis, Dimension input, Dimension taps,
                      std::string_view constraint) const;

  /// The window of `taps` over `data` `[N, C, spatial...]`, with automatic padding worked out.
  reference::Window window(const Shape& data, std::span<const int64_t> taps) const;

  /// The attributes of one axis, before any automatic padding.
  reference::WindowAxis along(size_t axis) const;

  /// Whether `auto_pad` is one of the `same_` modes.
  bool pads_to_same_size() const {
    return auto_pad == AutoPad::same_upper || auto_pad == AutoPad::same_lower;
  }
};

}  // namespace opref
