"""Normalisations other than MVN."""

from typing import Any

from opref.plugins.pytorch_ops.common import F, Function, Tensor, distinct_axes, integers, refuse_if


def batch_norm_5(
    x: Tensor, gamma: Tensor, beta: Tensor, mean: Tensor, variance: Tensor, *, epsilon: float
) -> Tensor:
    return F.batch_norm(x, mean, variance, gamma, beta, eps=epsilon)


def batch_norm_1(
    gamma: Tensor, beta: Tensor, x: Tensor, *rest: Tensor, **attributes: Any
) -> Tensor:
    return batch_norm_5(x, gamma, beta, *rest, **attributes)


def group_norm(
    x: Tensor, scale: Tensor, bias: Tensor, *, num_groups: int, epsilon: float
) -> Tensor:
    refuse_if(0 in x.shape[2:], "an empty group")
    return F.group_norm(x, num_groups, scale, bias, epsilon)


def normalize_l2(x: Tensor, axes: Tensor, *, eps: float, eps_mode: str) -> Tensor:
    refuse_if(eps_mode != "max" or not axes.numel(), "an added eps, or no axes")
    return F.normalize(x, dim=distinct_axes(x, integers(axes)), eps=eps**0.5)


def lrn(x: Tensor, axes: Tensor, *, alpha: float, beta: float, bias: float, size: int) -> Tensor:
    refuse_if(integers(axes) != [1] or x.ndim < 3, "LRN other than across an image's channels")
    refuse_if(size % 2 == 0, "a centred region of even size")
    return F.local_response_norm(x, size, alpha, beta, bias)


OPS: dict[str, Function] = {
    "BatchNormInference-1": batch_norm_1,
    "BatchNormInference-5": batch_norm_5,
    "GroupNormalization-12": group_norm,
    "LRN-1": lrn,
    "NormalizeL2-1": normalize_l2,
}
