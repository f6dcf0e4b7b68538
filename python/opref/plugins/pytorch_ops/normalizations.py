"""Normalisations and softmaxes."""

from typing import Any

from opref.plugins.pytorch_ops.common import F, Function, Tensor, distinct_axes, integers, refuse_if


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


OPS: dict[str, Function] = {
    "LogSoftmax-5": lambda x, axis: x.log_softmax(axis),
    "MVN-1": mvn_1,
    "MVN-6": mvn_6,
    "SoftMax-1": lambda x, axis: x.softmax(axis),
    "SoftMax-8": lambda x, axis: x.softmax(axis),
}
