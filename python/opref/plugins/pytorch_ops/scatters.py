"""Ops that go by tuples of indices, or put elements in place."""

import math
from typing import Any

from opref.plugins.pytorch_ops.common import F, Function, Tensor, integers, refuse_if, torch

REDUCTIONS = {"sum": "sum", "prod": "prod", "min": "amin", "max": "amax", "mean": "mean"}


def from_start(indices: Tensor, extent: int) -> Tensor:
    """PyTorch's indices are i64, and here count only from the start."""
    wide = indices.long()
    return (
        torch.where(wide < 0, wide + extent, wide)
        if wide.numel() and wide.min().item() < 0
        else wide
    )


def gather_nd(x: Tensor, indices: Tensor, batch_dims: int) -> Tensor:
    refuse_if(batch_dims or not indices.shape[-1], "batch axes or empty tuples")
    return x[indices.long().unbind(-1)]


def scatter_update(x: Tensor, indices: Tensor, updates: Tensor, axis: Tensor) -> Tensor:
    dim = axis.item() % x.ndim
    slices = updates.reshape(*x.shape[:dim], indices.numel(), *x.shape[dim + 1 :])
    return x.index_copy(dim, indices.flatten().long(), slices)


def scatter_elements(
    x: Tensor, indices: Tensor, updates: Tensor, axis: Tensor, **how: Any
) -> Tensor:
    dim, reduction = axis.item(), how.get("reduction", "none")
    places = from_start(indices, x.shape[dim])
    if reduction == "none":
        return x.scatter(dim, places, updates)
    return x.scatter_reduce(
        dim, places, updates, REDUCTIONS[reduction], include_self=how["use_init_val"]
    )


def scatter_nd(x: Tensor, indices: Tensor, updates: Tensor, reduction: str = "none") -> Tensor:
    depth = indices.shape[-1]
    refuse_if(reduction not in {"none", "sum"} or not depth, "this reduction, or empty tuples")
    slices = updates.reshape(indices.shape[:-1] + x.shape[depth:])
    return x.index_put(indices.long().unbind(-1), slices, accumulate=reduction == "sum")


def segment_max(x: Tensor, ids: Tensor, count: Tensor | None = None, *, fill_mode: str) -> Tensor:
    needed = max(integers(ids), default=-1) + 1
    segments = needed if count is None else count.item()
    info = torch.finfo if x.is_floating_point() else torch.iinfo
    fill = 0 if fill_mode == "zero" else info(x.dtype).min
    y = torch.full((max(needed, segments), *x.shape[1:]), fill, dtype=x.dtype, device=x.device)
    rows = ids.long().reshape(-1, *[1] * (x.ndim - 1)).expand(x.shape)
    return y.scatter_reduce(0, rows, x, "amax", include_self=False)[:segments]


def col2im(x: Tensor, size: Tensor, kernel: Tensor, **lists: list[int]) -> Tensor:
    refuse_if(lists["pads_begin"] != lists["pads_end"], "uneven pads")
    refuse_if(not math.prod(lists["dilations"]), "a dilation of 0")
    return F.fold(
        x,
        integers(size),
        integers(kernel),
        lists["dilations"],
        lists["pads_begin"],
        lists["strides"],
    )


OPS: dict[str, Function] = {
    "Col2Im-15": col2im,
    "GatherND-5": gather_nd,
    "GatherND-8": gather_nd,
    "ScatterElementsUpdate-3": scatter_elements,
    "ScatterElementsUpdate-12": scatter_elements,
    "ScatterNDUpdate-3": scatter_nd,
    "ScatterNDUpdate-15": scatter_nd,
    "ScatterUpdate-3": scatter_update,
    "SegmentMax-16": segment_max,
}
