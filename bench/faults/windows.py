"""Sliding windows in NumPy."""

from typing import NamedTuple

import numpy as np

from bench.faults.plugin import Call
from opref.arrays import Array


class Axis(NamedTuple):
    """How a window slides along one spatial axis."""

    extent: int
    taps: int
    stride: int
    dilation: int
    pad_begin: int
    pad_end: int


def axes_of(call: Call) -> list[Axis]:
    """The spatial axes of a convolution or a pool, with `auto_pad` resolved."""
    given = call.op.attributes
    extents = call.inputs[0].shape[2:]
    kernel = given.get("kernel") or call.inputs[1].shape[-len(extents) :]
    axes = []
    for i, (extent, taps) in enumerate(zip(extents, kernel, strict=True)):
        stride, dilation = (given[x][i] if given.get(x) else 1 for x in ("strides", "dilations"))
        needed = max((extent - 1) // stride * stride + (taps - 1) * dilation + 1 - extent, 0)
        begin, end = {
            "explicit": [given[x][i] if given[x] else 0 for x in ("pads_begin", "pads_end")],
            "valid": [0, 0],
            "same_upper": [needed // 2, needed - needed // 2],
            "same_lower": [needed - needed // 2, needed // 2],
        }[given["auto_pad"]]
        axes.append(Axis(extent, taps, stride, dilation, begin, end))
    return axes


def windows(call: Call, data: Array, padding: float, overhang: float) -> Array:
    """The elements under each window, as [batch, channel, position, tap].

    `overhang` is the value of taps that `ceil` rounding puts beyond the padding.
    """
    axes = axes_of(call)
    data = np.pad(data, [(0, 0)] * 2 + [(0, 1)] * len(axes), constant_values=padding)
    data = np.pad(data, [(0, 0)] * 2 + [(0, 1)] * len(axes), constant_values=overhang)
    indices = []
    for i, (axis, count) in enumerate(zip(axes, call.right[0].shape[2:], strict=True)):
        starts = np.arange(count)[:, None] * axis.stride - axis.pad_begin
        places = starts + np.arange(axis.taps) * axis.dilation
        outside = axis.extent + (places >= axis.extent + max(axis.pad_end, 0))
        shape = [1] * 2 * len(axes)
        shape[i], shape[len(axes) + i] = places.shape
        indices.append(
            np.where((places >= 0) & (places < axis.extent), places, outside).reshape(shape)
        )
    return data[:, :, *indices].reshape(*data.shape[:2], call.right[0][0, 0].size, -1)
