"""The windows of convolutions and pools."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from opref.arrays import Array


@dataclass(frozen=True)
class WindowAxis:
    """A window along one axis of `extent` elements."""

    extent: int
    taps: int
    stride: int
    dilation: int
    pad_begin: int
    pad_end: int

    @property
    def travel(self) -> int:
        """How far the window can move inside the padded axis."""
        return self.pad_begin + self.extent + self.pad_end - (self.taps - 1) * self.dilation - 1


def sliding(
    extents: Sequence[int],
    taps: Sequence[int],
    *,
    strides: Sequence[int] = (),
    dilations: Sequence[int] = (),
    pads_begin: Sequence[int] = (),
    pads_end: Sequence[int] = (),
    auto_pad: str = "explicit",
    **_: Any,
) -> list[WindowAxis]:
    """The window along each spatial axis, with the padding that docs/rules/windows.md gives."""
    axes = []
    for i, (extent, count) in enumerate(zip(extents, taps, strict=True)):
        stride, dilation = (items[i] if items else 1 for items in (strides, dilations))
        before, after = (
            pads[i] if pads and auto_pad == "explicit" else 0 for pads in (pads_begin, pads_end)
        )
        if auto_pad.startswith("same"):
            reach = (-(-extent // stride) - 1) * stride + (count - 1) * dilation + 1
            padding = max(reach - extent, 0) if extent else reach
            before = padding // 2 if auto_pad == "same_upper" else padding - padding // 2
            after = padding - before
        axes.append(WindowAxis(extent, count, stride, dilation, before, after))
    return axes


def transposed_sliding(
    extents: Sequence[int],
    taps: Sequence[int],
    output_shape: Array | None,
    *,
    output_padding: Sequence[int] = (),
    auto_pad: str = "explicit",
    **attributes: Any,
) -> list[WindowAxis]:
    """The window of a transposed convolution on such data. It slides over the output."""
    lists = "explicit" if auto_pad == "explicit" else "valid"
    axes = []
    for i, axis in enumerate(sliding(extents, taps, auto_pad=lists, **attributes)):
        full = max(axis.extent - 1, 0) * axis.stride + (axis.taps - 1) * axis.dilation + 1
        full += output_padding[i] if output_padding else 0
        extent = full - axis.pad_begin - axis.pad_end if output_shape is None else output_shape[i]
        cropped = max(full - extent, 0)
        halves = {"same_upper": cropped - cropped // 2, "same_lower": cropped // 2}
        before = halves.get(auto_pad, axis.pad_begin)
        axes.append(replace(axis, extent=extent, pad_begin=before, pad_end=full - extent - before))
    return axes


def arrivals(
    window: Sequence[WindowAxis], extents: Sequence[int], position: Sequence[int]
) -> list[tuple[tuple[int, ...], ...]]:
    """Each pair of a position within the extents and a tap whose `sources` are `position`."""
    pairs = [
        [
            (i, t)
            for i in range(extent)
            for t in range(axis.taps)
            if sources([axis], [i], [t]) == [o]
        ]
        for axis, extent, o in zip(window, extents, position, strict=True)
    ]
    return [tuple(zip(*choice, strict=True)) for choice in itertools.product(*pairs)]


def window_count(axis: WindowAxis, rounding_type: str) -> int:
    """The number of a pool's windows along the axis."""
    if rounding_type == "floor":
        return axis.travel // axis.stride + 1
    last = -(-axis.travel // axis.stride)
    starts_behind_data = last * axis.stride - axis.pad_begin >= axis.extent
    return max(last, 0) if rounding_type == "ceil_torch" and starts_behind_data else last + 1


def sources(window: Sequence[WindowAxis], position: Sequence[int], tap: Sequence[int]) -> list[int]:
    """Where a tap reads for an output position. Outside the extents it reads padding."""
    steps = zip(window, position, tap, strict=True)
    return [o * axis.stride + t * axis.dilation - axis.pad_begin for axis, o, t in steps]


def is_inside(position: Sequence[int], shape: Sequence[int]) -> bool:
    """Whether a tensor of that shape has the position."""
    return all(0 <= i < extent for i, extent in zip(position, shape, strict=True))


def padded(data: Array, position: Sequence[int], padding: Any) -> Any:
    """The element at a position, or `padding` if that lies outside the tensor."""
    return data[tuple(position)] if is_inside(position, data.shape) else padding
