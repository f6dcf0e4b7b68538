"""PyTorch's confirmed faults, each with a mend that leaves as much else as it can.

A name alone could hide a false alarm in the same case. So a failure counts as one of these faults
only if the mend cures it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch

F8E4M3_OVERFLOW = 464


@dataclass(frozen=True)
class Fault:
    op: str
    cases: list[str]
    """The patterns of the cases that it can fail."""
    mend: Callable
    """Takes the plugin's function for the op, and then that function's arguments."""


def short_shifts(function, x, shift, axes):
    return function(x, shift % torch.tensor(x.shape)[axes], axes)


def reshaped_when_empty(function, x, mode, block_size):
    n, c, h, w = x.shape
    y = function(x, mode, block_size)
    return y if x.numel() else y.reshape(n, c * block_size**2, h // block_size, w // block_size)


def short_steps(function, x, start, stop, step, *axes):
    return function(x, start, stop, step.long().clamp(-(2**31), 2**31), *axes)


def without_a_huge_bound(function, x, **bounds):
    return function(x, **bounds) if bounds["max"] < 2**63 else x.clamp(min=int(bounds["min"]))


def negation_for_minus_one(function, a, b, **attributes):
    return torch.where(b == -1, -a, function(a, torch.where(b == -1, 1, b), **attributes))


def in_f32(function, x, *others, **attributes):
    """Widens a 16-bit `x`, and the other inputs of its type."""
    if x.dtype not in {torch.float16, torch.bfloat16}:
        return function(x, *others, **attributes)
    inputs = [y.float() if y.dtype == x.dtype else y for y in (x, *others)]
    return function(*inputs, **attributes).to(x.dtype)


def volume_in_f32(function, x, output_shape):
    return in_f32(function, x, output_shape) if x.ndim == 5 else function(x, output_shape)


def identity_at_zero(function, x, slope):
    return torch.where(x == 0, x, function(x, slope))


def nan_for_nan_scores(function, query, key, *others, **attributes):
    is_nan = (query.double() @ key.double().mT).isnan().any(-1, keepdim=True)
    return torch.where(is_nan, torch.nan, function(query, key, *others, **attributes))


def nans_redone_in_f32(function, x, filters, **attributes):
    y = function(x, filters, **attributes)
    if y.dtype != torch.bfloat16:
        return y
    return torch.where(y.isnan(), in_f32(function, x, filters, **attributes), y)


def nan_for_nan(function, x):
    return torch.where(x.isnan(), x, function(x))


def coordinates_in_f32(function, data, grid, **attributes):
    if grid.dtype != data.dtype:
        return function(data, grid, **attributes)
    return in_f32(function, data, grid, **attributes)


def counted_in_python(_, start, stop, step):
    return torch.tensor(range(start.item(), stop.item(), step.item()), dtype=start.dtype)


def nan_on_overflow(function, *inputs, **attributes):
    wide = {"destination_type": "f64"} if "destination_type" in attributes else attributes
    overflows = function(*(x.double() for x in inputs), **wide).abs() > F8E4M3_OVERFLOW
    y = function(*inputs, **attributes)
    return torch.where(overflows, torch.nan, y.float()).to(y.dtype)


FAULTS = [
    Fault("Slice-8", ["Slice-8/*/huge_steps*"], short_steps),
    Fault("Roll-7", ["Roll-7/*/huge_shifts*"], short_shifts),
    Fault("SpaceToDepth-1", ["SpaceToDepth-1/*/empty*"], reshaped_when_empty),
    Fault("Clamp-1", ["Clamp-1/u64/beyond_type*"], without_a_huge_bound),
    Fault("Divide-1", ["Divide-1/i*/pythondiv_false*/limits"], negation_for_minus_one),
    Fault("ReduceProd-1", ["*ReduceProd-1*"], in_f32),
    Fault("AdaptiveAvgPool-8", ["*AdaptiveAvgPool-8*"], volume_in_f32),
    Fault("SoftSign-9", ["*SoftSign-9*"], in_f32),
    Fault("GridSample-9", ["GridSample-9/*"], coordinates_in_f32),
    Fault("PReLU-1", ["PReLU-1/*/infinity"], identity_at_zero),
    Fault(
        "ScaledDotProductAttention-13", ["ScaledDotProductAttention-13/*/nan"], nan_for_nan_scores
    ),
    *(
        Fault(op, [f"{op}/*/nan", f"{op}/*/infinity"], nans_redone_in_f32)
        for op in ("Convolution-1", "GroupConvolution-1")
    ),
    *(
        Fault(op, [f"{op}/*"], in_f32)
        for op in ("ConvolutionBackpropData-1", "GroupConvolutionBackpropData-1")
    ),
    Fault("Range-1", ["Range-1/i64/whole_span*"], counted_in_python),
    Fault("Convert-1", ["Convert-1/*_f8e4m3/*"], nan_on_overflow),
    Fault("Sign-1", ["Sign-1/*/nan"], nan_for_nan),
    Fault("Multiply-1", ["Multiply-1/f8e4m3/*"], nan_on_overflow),
    Fault("MatMul-1", ["MatMul-1/f8e4m3/*"], nan_on_overflow),
]
