"""The terms that an op adds up for each element of its output, along a last axis.

Rows are filled up with zeros where some elements have fewer terms than others.
"""

from collections.abc import Callable, Sequence

import numpy as np

from bench.faults.plugin import Call
from opref.arrays import Array


def collected(terms: Array, places: Array, count: int) -> Array:
    """The last axis dealt out to `count` rows, in order. A negative place is none of them."""
    order = np.argsort(places, kind="stable")[np.count_nonzero(places < 0) :]
    row = places[order]
    column = np.arange(len(row)) - np.searchsorted(row, row)
    rows = np.zeros((*terms.shape[:-1], count, column.max(initial=0) + 1))
    rows[..., row, column] = terms[..., order]
    return rows


def _landings(
    call: Call, taps: Sequence[int], extents: Sequence[int], crops: Sequence[int]
) -> Array:
    """Where each tap of each position lands in a channel of the output, or -1."""
    rank, given = len(taps), call.op.attributes
    strides, dilations = (np.array(given[x] or [1] * rank) for x in ("strides", "dilations"))
    tap, position = np.split(np.indices((*taps, *extents)).reshape(2 * rank, -1).T, 2, axis=1)
    at, shape = position * strides + tap * dilations - crops, call.right[0].shape[-rank:]
    is_inside = ((at >= 0) & (at < shape)).all(-1)
    return np.where(is_inside, np.ravel_multi_index(tuple(at.T), shape, mode="clip"), -1)


def _crops(call: Call, taps: Sequence[int], extents: Sequence[int]) -> list[int]:
    """What a transposed convolution cuts from the start of each axis."""
    rank, given = len(taps), call.op.attributes
    if given["auto_pad"] == "explicit":
        return given["pads_begin"] or [0] * rank
    if given["auto_pad"] == "valid":
        return [0] * rank
    strides, dilations = (given[x] or 1 for x in ("strides", "dilations"))
    last = np.subtract(extents, 1) * strides + np.subtract(taps, 1) * dilations
    excess = last + 1 + (given["output_padding"] or 0) - call.right[0].shape[2:]
    return list((np.maximum(excess, 0) + (given["auto_pad"] == "same_upper")) // 2)


def transposed_convolution(call: Call, data: Array, filters: Array, *_: Array) -> Array:
    filters = filters if filters.ndim > data.ndim else filters[None]
    (groups, channels, count), taps, extents = filters.shape[:3], filters.shape[3:], data.shape[2:]
    weights = filters.reshape(groups, channels, count, -1, 1).swapaxes(1, 2)
    products = data.reshape(len(data), groups, 1, channels, 1, -1) * weights
    places = np.tile(_landings(call, taps, extents, _crops(call, taps, extents)), channels)
    return collected(products.reshape(-1, len(places)), places, call.right[0][0, 0].size)


def col2im(call: Call, data: Array, size: Array, kernel: Array) -> Array:
    given = call.op.attributes
    slack = size + given["pads_begin"] + given["pads_end"] - (kernel - 1) * given["dilations"] - 1
    blocks = slack // given["strides"] + 1
    places = _landings(call, _whole(kernel), _whole(blocks), given["pads_begin"])
    return collected(data.reshape(-1, len(places)), places, int(size.prod()))


def cum_sum(call: Call, data: Array, *axes: Array) -> Array:
    axis = int(axes[0].item()) if axes else 0
    step = -1 if call.op.attributes["reverse"] else 1
    rows = np.moveaxis(data, axis, -1)[..., None, ::step]
    is_taken = np.tri(rows.shape[-1], k=-int(call.op.attributes["exclusive"]), dtype=bool)
    return np.moveaxis(np.where(is_taken[::step], rows, 0), -2, axis % data.ndim)


def einsum(call: Call, *factors: Array) -> Array:
    left, arrow, kept = call.op.attributes["equation"].replace(" ", "").partition("->")
    letters = sorted(set(filter(str.isalpha, left)))
    if not arrow:
        kept = "..." + "".join(x for x in letters if left.count(x) == 1)
    summed = "".join(x for x in [*letters, "..."] if x not in kept)
    return np.reshape(np.einsum(f"{left}->{kept}{summed}", *factors), (call.right[0].size, -1))


def grouped_matmul(_: Call, a: Array, b: Array, *offsets: Array) -> Array:
    if a.ndim == b.ndim:
        return a[:, :, None] * b[:, None]
    groups = np.searchsorted(offsets[0], np.arange(len(a)), side="right")
    return np.where(groups[:, None, None] < len(b), a[:, None] * b.take(groups, 0, mode="clip"), 0)


def adaptive_windows(call: Call, data: Array) -> Array:
    is_inside = np.ones((1, 1), bool)
    for extent, count in zip(data.shape[2:], call.right[0].shape[2:], strict=True):
        window, position = np.ogrid[:count, :extent]
        begin, end = window * extent // count, -(-(window + 1) * extent // count)
        is_inside = np.kron(is_inside, (begin <= position) & (position < end))
    places, sources = np.nonzero(is_inside)
    return collected(data.reshape(-1, is_inside.shape[1])[:, sources], places, len(is_inside))


def scatter(call: Call, data: Array, indices: Array, updates: Array, *axis: Array) -> Array:
    """Of ScatterElementsUpdate if there is an axis, and else of ScatterNDUpdate."""
    given, own = call.op.attributes, np.arange(data.size)
    if axis:
        at = list(np.indices(indices.shape))
        at[int(axis[0].item())] = indices.astype(int)
    else:
        at = list(np.moveaxis(indices.astype(int), -1, 0))
    places = np.resize(own.reshape(data.shape)[*at], updates.size)
    if not given.get("use_init_val", True):
        own[places] = -1
    terms = np.append(data, -updates if given["reduction"] == "sub" else updates)
    return collected(terms, np.append(own, places), data.size)


def _whole(values: Array) -> list[int]:
    return [int(x) for x in values]


TERMS: dict[str, Callable[..., Array]] = {
    "ConvolutionBackpropData": transposed_convolution,
    "GroupConvolutionBackpropData": transposed_convolution,
    "Col2Im": col2im,
    "CumSum": cum_sum,
    "Einsum": einsum,
    "GroupedMatMul": grouped_matmul,
}
"""The ops that are nothing but a sum."""
