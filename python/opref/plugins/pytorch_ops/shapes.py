"""Ops that change or give a shape."""

from opref.plugins.pytorch_ops.common import (
    DTYPES,
    Function,
    Tensor,
    distinct_axes,
    integers,
    refuse_if,
    torch,
)


def shape_of(x: Tensor, *, output_type: str = "i64") -> Tensor:
    return torch.tensor(x.shape, dtype=DTYPES[output_type])


def arange(start: Tensor, stop: Tensor, step: Tensor, *, output_type: str = "") -> Tensor:
    dtype = DTYPES[output_type] if output_type else start.dtype
    first, end, by = (x.item() if dtype.is_floating_point else int(x) for x in (start, stop, step))
    refuse_if((end - first) * by < 0, "a step that leads away from the stop")
    return torch.arange(first, end, by, dtype=dtype, device=start.device)


def reshape(x: Tensor, shape: Tensor, *, special_zero: bool) -> Tensor:
    extents = [x.shape[i] if special_zero and n == 0 else n for i, n in enumerate(integers(shape))]
    refuse_if(0 in extents and -1 in extents, "-1 beside an empty axis")
    return x.reshape(extents)


def squeeze(x: Tensor, axes: Tensor | None = None, **_: bool) -> Tensor:
    return x.squeeze(distinct_axes(x, integers(axes))) if x.ndim and integers(axes) else x.squeeze()


def unsqueeze(x: Tensor, axes: Tensor) -> Tensor:
    rank = x.ndim + len(set(integers(axes)))
    for axis in sorted({axis % rank for axis in integers(axes)}):
        x = x.unsqueeze(axis)
    return x


def broadcast(x: Tensor, shape: Tensor, axes: Tensor | None = None, *, mode: str) -> Tensor:
    target = integers(shape)
    if mode == "explicit":
        x = x[tuple(slice(None) if i in integers(axes) else None for i in range(len(target)))]
    return x.expand(torch.broadcast_shapes(x.shape, target) if mode == "bidirectional" else target)


OPS: dict[str, Function] = {
    "Broadcast-1": broadcast,
    "Broadcast-3": broadcast,
    "Range-1": arange,
    "Range-4": arange,
    "Reshape-1": reshape,
    "Result-1": lambda x: x,
    "ShapeOf-1": shape_of,
    "ShapeOf-3": shape_of,
    "Squeeze-1": squeeze,
    "Squeeze-15": squeeze,
    "Transpose-1": lambda x, order: x.permute(integers(order) or list(range(x.ndim))[::-1]),
    "Unsqueeze-1": unsqueeze,
}
