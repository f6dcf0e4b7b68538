"""The ops that PyTorch has a direct equivalent of.

Each function takes the op's inputs as tensors and its attributes as keywords. It raises
`NotImplementedError` where PyTorch has nothing that means the same, as PyTorch's own kernels do for
a type that they lack. None of them makes up for a fault of PyTorch's: those are to be found.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from opref.extras import import_extra

# Imported with this module, so that each restart of an isolated plugin finds it done.
torch = import_extra("torch", "pytorch", "the plugin pytorch")
F = torch.nn.functional

Tensor: TypeAlias = Any
Function: TypeAlias = Callable[..., Tensor | tuple[Tensor, ...]]

DTYPES = {
    "boolean": torch.bool,
    "f64": torch.float64,
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "f8e4m3": torch.float8_e4m3fn,
    "f8e5m2": torch.float8_e5m2,
    **{f"i{bits}": getattr(torch, f"int{bits}") for bits in (8, 16, 32, 64)},
    **{f"u{bits}": getattr(torch, f"uint{bits}") for bits in (8, 16, 32, 64)},
}


def refuse_if(condition: object, what: str) -> None:
    if condition:
        raise NotImplementedError(f"PyTorch has no equivalent of {what}")


def integers(tensor: Tensor | None) -> list[int]:
    """The axes or extents in an input, which may be a scalar or missing."""
    return [] if tensor is None else list(tensor.flatten().tolist())


def distinct_axes(x: Tensor, axes: list[int]) -> list[int]:
    return sorted({range(x.ndim)[axis] for axis in axes})


# Element-wise ops


def on_floats(function: Function) -> Function:
    """For a function that PyTorch would compute on integers by making floats of them."""

    def apply(x: Tensor, *others: Tensor, **keywords: Any) -> Tensor:
        refuse_if(not x.is_floating_point(), "this op on integers")
        return function(x, *others, **keywords)

    return apply


def broadcasting(function: Function) -> Function:
    """PyTorch aligns the last axes. Only the rule `pdpd` can name another."""

    def apply(
        a: Tensor, b: Tensor, auto_broadcast: str, auto_broadcast_axis: int, **rest: Any
    ) -> Any:
        if auto_broadcast == "pdpd" and auto_broadcast_axis != -1:
            b = b.reshape(b.shape + (1,) * (a.ndim - auto_broadcast_axis - b.ndim))
        return function(a, b, **rest)

    return apply


def select(*inputs: Tensor, auto_broadcast: str, auto_broadcast_axis: int) -> Tensor:
    refuse_if(auto_broadcast == "pdpd" and auto_broadcast_axis != -1, "a broadcast axis")
    return torch.where(*inputs)


def divide(a: Tensor, b: Tensor, *, pythondiv: bool) -> Tensor:
    if a.is_floating_point():
        return torch.div(a, b)
    return torch.div(a, b, rounding_mode="floor" if pythondiv else "trunc")


def clamp(x: Tensor, **bounds: float) -> Tensor:
    """PyTorch takes only bounds that fit the type."""
    low, high = bounds["min"], bounds["max"]
    if x.is_floating_point():
        return x.clamp(*torch.tensor([low, high], dtype=torch.float64).to(x.dtype).tolist())
    limits = torch.iinfo(x.dtype)
    low, high = (min(max(bound, limits.min), limits.max) for bound in (low, high))
    return x.clamp(math.ceil(low), math.floor(high))


def prelu(x: Tensor, slope: Tensor) -> Tensor:
    refuse_if(slope.numel() != 1 and slope.shape != x.shape[1:2], "slopes along other axes than 1")
    return F.prelu(x, slope.flatten())


def swish(x: Tensor, beta: Tensor | None = None) -> Tensor:
    refuse_if(beta is not None and beta.item() != 1, "Swish with a beta")
    return F.silu(x)


def gelu(x: Tensor, *, approximation_mode: str = "erf") -> Tensor:
    return F.gelu(x, approximate="tanh") if approximation_mode == "tanh" else F.gelu(x)


# Reductions and normalisations


def reduction(function: Function) -> Function:
    """To PyTorch, no axes would mean all of them."""

    def apply(x: Tensor, axes: Tensor, *, keep_dims: bool) -> Tensor:
        dims = distinct_axes(x, integers(axes))
        return function(x, dims, keep_dims) if dims else x

    return apply


def extreme(function: Function) -> Function:
    def apply(x: Tensor, dims: list[int], keepdim: bool) -> Tensor:
        refuse_if(any(x.shape[dim] == 0 for dim in dims), "the extreme of nothing")
        return function(x, dims, keepdim)

    return apply


def product(x: Tensor, dims: list[int], keepdim: bool) -> Tensor:
    """`prod` takes one axis, so the others are merged into the first."""
    merged = range(dims[0], dims[0] + len(dims))
    y = x.movedim(dims, tuple(merged)).flatten(merged[0], merged[-1]).prod(dims[0], dtype=x.dtype)
    return y.reshape([1 if i in dims else n for i, n in enumerate(x.shape)]) if keepdim else y


def normalize(x: Tensor, axes: list[int], normalize_variance: bool, eps: float) -> Tensor:
    dims = distinct_axes(x, axes)
    refuse_if(not dims, "MVN over no axes")
    if not normalize_variance:
        return x - x.mean(dims, keepdim=True)
    last = list(range(-len(dims), 0))
    y = F.layer_norm(x.movedim(dims, last), [x.shape[dim] for dim in dims], eps=eps)
    return y.movedim(last, dims)


def mvn_1(x: Tensor, *, across_channels: bool, reduction_axes: list[int], **rest: Any) -> Tensor:
    return normalize(x, reduction_axes or list(range(1 if across_channels else 2, x.ndim)), **rest)


def mvn_6(x: Tensor, axes: Tensor, *, eps_mode: str, **rest: Any) -> Tensor:
    refuse_if(rest["normalize_variance"] and eps_mode != "inside_sqrt", "eps outside the root")
    return normalize(x, integers(axes), **rest)


# Products and windows


def matmul(a: Tensor, b: Tensor, *, transpose_a: bool, transpose_b: bool) -> Tensor:
    a = a.transpose(-1, -2) if transpose_a and a.ndim > 1 else a
    if transpose_b and b.ndim == 2:
        return F.linear(a, b)
    return torch.matmul(a, b.transpose(-1, -2) if transpose_b and b.ndim > 1 else b)


def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None = None,
    scale: Tensor | None = None,
    sink: Tensor | None = None,
    *,
    causal: bool,
) -> Tensor:
    refuse_if(sink is not None, "a sink")
    if causal or mask is None:
        mask = None
    else:
        batch = torch.broadcast_shapes(query.shape[:-2], key.shape[:-2])
        scores = (*batch, query.shape[-2], key.shape[-2])
        refuse_if(torch.broadcast_shapes(scores, mask.shape) != scores, "a mask beyond the scores")
        mask = torch.atleast_2d(mask)
    factor = None if scale is None else scale.item()
    return F.scaled_dot_product_attention(query, key, value, mask, is_causal=causal, scale=factor)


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


# Shapes and movement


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
    "Abs-1": torch.abs,
    "Add-1": broadcasting(torch.add),
    "AvgPool-1": avg_pool,
    "AvgPool-14": avg_pool,
    "AvgPool-16": avg_pool,
    "BitwiseAnd-13": broadcasting(torch.bitwise_and),
    "Broadcast-1": broadcast,
    "Broadcast-3": broadcast,
    "Clamp-1": clamp,
    "Concat-1": lambda *parts, axis: torch.cat(parts, axis),
    "Convert-1": lambda x, destination_type: x.to(DTYPES[destination_type]),
    "Convolution-1": convolution,
    "Divide-1": broadcasting(divide),
    "Equal-1": broadcasting(torch.eq),
    "Erf-1": on_floats(torch.erf),
    "Exp-1": torch.exp,
    "Gather-1": gather,
    "Gather-7": gather,
    "Gather-8": gather,
    "GatherElements-6": gather_elements,
    "Gelu-2": gelu,
    "Gelu-7": gelu,
    "Greater-1": broadcasting(torch.gt),
    "GreaterEqual-1": broadcasting(torch.ge),
    "GroupConvolution-1": group_convolution,
    "HSigmoid-5": F.hardsigmoid,
    "HSwish-4": F.hardswish,
    "Less-1": broadcasting(torch.lt),
    "LessEqual-1": broadcasting(torch.le),
    "Log-1": on_floats(torch.log),
    "LogSoftmax-5": lambda x, axis: x.log_softmax(axis),
    "MatMul-1": matmul,
    "Maximum-1": broadcasting(torch.maximum),
    "MaxPool-1": max_pool,
    "MaxPool-8": max_pool_8,
    "MaxPool-14": max_pool_8,
    "Minimum-1": broadcasting(torch.minimum),
    "Multiply-1": broadcasting(torch.mul),
    "MVN-1": mvn_1,
    "MVN-6": mvn_6,
    "NonZero-3": lambda x, output_type: torch.atleast_1d(x).nonzero().t().to(DTYPES[output_type]),
    "NotEqual-1": broadcasting(torch.ne),
    "Power-1": broadcasting(torch.pow),
    "PReLU-1": prelu,
    "Range-1": arange,
    "Range-4": arange,
    "ReduceMax-1": reduction(extreme(torch.amax)),
    "ReduceMean-1": reduction(on_floats(torch.mean)),
    "ReduceMin-1": reduction(extreme(torch.amin)),
    "ReduceProd-1": reduction(product),
    "ReduceSum-1": reduction(lambda x, dims, keepdim: x.sum(dims, keepdim, dtype=x.dtype)),
    "ReLU-1": torch.relu,
    "Reshape-1": reshape,
    "Result-1": lambda x: x,
    "ScaledDotProductAttention-13": attention,
    "Select-1": select,
    "ShapeOf-1": shape_of,
    "ShapeOf-3": shape_of,
    "Sigmoid-1": torch.sigmoid,
    "Slice-8": slice_8,
    "SoftMax-1": lambda x, axis: x.softmax(axis),
    "SoftMax-8": lambda x, axis: x.softmax(axis),
    "Split-1": lambda x, axis, num_splits: x.tensor_split(num_splits, axis.item()),
    "Sqrt-1": on_floats(torch.sqrt),
    "SquaredDifference-1": broadcasting(lambda a, b: (a - b).square()),
    "Squeeze-1": squeeze,
    "Squeeze-15": squeeze,
    "StridedSlice-1": strided_slice,
    "Subtract-1": broadcasting(torch.sub),
    "Swish-4": swish,
    "Tanh-1": on_floats(torch.tanh),
    "Transpose-1": lambda x, order: x.permute(integers(order) or list(range(x.ndim))[::-1]),
    "Unsqueeze-1": unsqueeze,
    "VariadicSplit-1": variadic_split,
}
