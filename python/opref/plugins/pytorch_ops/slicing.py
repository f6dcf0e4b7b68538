"""Ops that join, cut and pick."""

from typing import Any

from opref.plugins.pytorch_ops.common import DTYPES, Function, Tensor, integers, refuse_if, torch


def variadic_split(x: Tensor, axis: Tensor, lengths: Tensor) -> Any:
    rest = x.shape[axis.item()] - sum(n for n in integers(lengths) if n != -1)
    return x.split([rest if n == -1 else n for n in integers(lengths)], axis.item())


def slice_axis(x: Tensor, axis: int, start: int | None, stop: int | None, step: int) -> Tensor:
    if start is not None:  # Going backward from before the axis, Python would take nothing.
        start = max(start, -x.shape[axis])
    if step > 0:
        return x[(slice(None),) * (axis % x.ndim) + (slice(start, stop, step),)]
    positions = range(x.shape[axis])[start:stop:step]  # PyTorch's slices only go forward.
    return x.index_select(axis, torch.tensor(positions, dtype=torch.int64, device=x.device))


def slice_8(
    x: Tensor, start: Tensor, stop: Tensor, step: Tensor, axes: Tensor | None = None
) -> Tensor:
    for i, axis in enumerate(integers(axes) or range(len(start))):
        x = slice_axis(x, axis, start[i].item(), stop[i].item(), step[i].item())
    return x


def strided_slice(
    x: Tensor, begin: Tensor, end: Tensor, strides: Tensor | None = None, **masks: list[int]
) -> Tensor:
    def has(mask: str, i: int) -> bool:
        return masks[f"{mask}_mask"][i : i + 1] == [1]

    axis = 0
    for i in range(len(begin)):
        start = None if has("begin", i) else begin[i].item()
        stop = None if has("end", i) else end[i].item()
        if has("ellipsis", i):
            axis = x.ndim - sum(not has("new_axis", later) for later in range(i + 1, len(begin)))
        elif has("new_axis", i):
            x, axis = x.unsqueeze(axis), axis + 1
        elif has("shrink_axis", i):
            x = x.select(axis, start or 0)
        else:
            step = 1 if strides is None else strides[i].item()
            x, axis = slice_axis(x, axis, start, stop, step), axis + 1
    return x


def gather_elements(x: Tensor, indices: Tensor, axis: int) -> Tensor:
    """PyTorch's indices count only from the start."""
    return x.gather(axis, torch.where(indices < 0, indices + x.shape[axis], indices).long())


def gather(x: Tensor, indices: Tensor, axis: Tensor, *, batch_dims: int = 0) -> Tensor:
    refuse_if(batch_dims not in {0, -indices.ndim}, "batch axes")
    dim = axis.item() % x.ndim
    extent = x.shape[dim]
    refuse_if(
        any(not -extent <= i < extent for i in integers(indices)), "an index outside the axis"
    )
    y = x.index_select(dim, indices.flatten().long() % max(extent, 1))
    return y.reshape(x.shape[:dim] + indices.shape + x.shape[dim + 1 :])


OPS: dict[str, Function] = {
    "Concat-1": lambda *parts, axis: torch.cat(parts, axis),
    "Gather-1": gather,
    "Gather-7": gather,
    "Gather-8": gather,
    "GatherElements-6": gather_elements,
    "NonZero-3": lambda x, output_type: torch.atleast_1d(x).nonzero().t().to(DTYPES[output_type]),
    "Slice-8": slice_8,
    "Split-1": lambda x, axis, num_splits: x.tensor_split(num_splits, axis.item()),
    "StridedSlice-1": strided_slice,
    "VariadicSplit-1": variadic_split,
}
