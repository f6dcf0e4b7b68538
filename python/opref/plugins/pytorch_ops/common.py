"""PyTorch itself, and what the families of ops share."""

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
