"""Convolutions and pools."""

import math
from typing import Any

from opref.plugins.pytorch_ops.common import (
    DTYPES,
    F,
    Function,
    Tensor,
    refuse_if,
    torch,
)


def window(
    x: Tensor, kernel: list[int], attributes: dict[str, Any]
) -> tuple[list[int], list[int], list[int], list[int]]:
    """The strides, the dilations, and the padding before and after, for each spatial axis."""
    strides, dilations = (attributes.get(x) or [1] * len(kernel) for x in ("strides", "dilations"))
    mode, zeros = attributes["auto_pad"], [0] * len(kernel)
    if mode == "explicit":
        return (
            strides,
            dilations,
            attributes["pads_begin"] or zeros,
            attributes["pads_end"] or zeros,
        )
    if mode == "valid":
        return strides, dilations, zeros, zeros
    totals = [
        max((math.ceil(n / s) - 1) * s + (k - 1) * d + 1 - n, 0)
        for n, k, s, d in zip(x.shape[2:], kernel, strides, dilations, strict=True)
    ]
    less, more = [n // 2 for n in totals], [n - n // 2 for n in totals]
    return (strides, dilations, *((less, more) if mode == "same_upper" else (more, less)))


def convolution(x: Tensor, filters: Tensor, groups: int = 1, **attributes: Any) -> Tensor:
    refuse_if(0 in x.shape[1:] or 0 in filters.shape, "a convolution with an empty axis")
    strides, dilations, before, after = window(x, filters.shape[2:], attributes)
    if before != after:
        x = F.pad(x, [n for pair in zip(before[::-1], after[::-1], strict=True) for n in pair])
        before = [0] * len(before)
    convolve = getattr(F, f"conv{x.ndim - 2}d")
    return convolve(x, filters, None, strides, before, dilations, groups)


def group_convolution(x: Tensor, filters: Tensor, **attributes: Any) -> Tensor:
    return convolution(x, filters.flatten(0, 1), filters.shape[0], **attributes)


def pool_window(
    x: Tensor, *, kernel: list[int], rounding_type: str, **attributes: Any
) -> tuple[dict[str, Any], list[int]]:
    """The keywords that PyTorch's pools share, and the dilations."""
    refuse_if(0 in x.shape[1:], "a pool with an empty axis")
    strides, dilations, before, after = window(x, kernel, attributes)
    refuse_if(before != after, "uneven padding")
    for n, k, s, d, p in zip(x.shape[2:], kernel, strides, dilations, before, strict=True):
        refuse_if(2 * p > k, "more padding than half a kernel")
        last_start = math.ceil((n + 2 * p - (k - 1) * d - 1) / s) * s - p
        refuse_if(rounding_type == "ceil" and last_start >= n, "a window behind the data")
    shared = {"kernel_size": kernel, "stride": strides, "padding": before}
    return shared | {"ceil_mode": rounding_type != "floor"}, dilations


def avg_pool(x: Tensor, *, exclude_pad: bool, **attributes: Any) -> Tensor:
    keywords, dilations = pool_window(x, **attributes)
    refuse_if(max(dilations) > 1, "a dilated AvgPool")
    return getattr(F, f"avg_pool{x.ndim - 2}d")(x, **keywords, count_include_pad=not exclude_pad)


def max_pool(x: Tensor, return_indices: bool = False, **attributes: Any) -> Any:
    keywords, dilations = pool_window(x, **attributes)
    pool = getattr(F, f"max_pool{x.ndim - 2}d")
    return pool(x, **keywords, dilation=dilations, return_indices=return_indices)


def max_pool_8(x: Tensor, *, axis: int, index_element_type: str, **attributes: Any) -> Any:
    y, indices = max_pool(x, return_indices=True, **attributes)
    if axis % x.ndim != 2:  # PyTorch counts within a channel.
        channels = torch.arange(x.shape[0] * x.shape[1], device=x.device)
        starts = channels.reshape(*x.shape[:2], *[1] * (x.ndim - 2)) * math.prod(x.shape[2:])
        indices = (starts + indices) % math.prod(x.shape[axis:])
    return y, indices.to(DTYPES[index_element_type])


OPS: dict[str, Function] = {
    "AvgPool-1": avg_pool,
    "AvgPool-14": avg_pool,
    "AvgPool-16": avg_pool,
    "Convolution-1": convolution,
    "GroupConvolution-1": group_convolution,
    "MaxPool-1": max_pool,
    "MaxPool-8": max_pool_8,
    "MaxPool-14": max_pool_8,
}
