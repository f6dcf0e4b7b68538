"""Element-wise ops."""

import math

from opref.plugins.pytorch_ops.common import (
    DTYPES,
    F,
    Function,
    Tensor,
    broadcasting,
    on_floats,
    refuse_if,
    torch,
)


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


OPS: dict[str, Function] = {
    "Abs-1": torch.abs,
    "Add-1": broadcasting(torch.add),
    "BitwiseAnd-13": broadcasting(torch.bitwise_and),
    "Clamp-1": clamp,
    "Convert-1": lambda x, destination_type: x.to(DTYPES[destination_type]),
    "Divide-1": broadcasting(divide),
    "Equal-1": broadcasting(torch.eq),
    "Erf-1": on_floats(torch.erf),
    "Exp-1": torch.exp,
    "Gelu-2": gelu,
    "Gelu-7": gelu,
    "Greater-1": broadcasting(torch.gt),
    "GreaterEqual-1": broadcasting(torch.ge),
    "HSigmoid-5": F.hardsigmoid,
    "HSwish-4": F.hardswish,
    "Less-1": broadcasting(torch.lt),
    "LessEqual-1": broadcasting(torch.le),
    "Log-1": on_floats(torch.log),
    "Maximum-1": broadcasting(torch.maximum),
    "Minimum-1": broadcasting(torch.minimum),
    "Multiply-1": broadcasting(torch.mul),
    "NotEqual-1": broadcasting(torch.ne),
    "Power-1": broadcasting(torch.pow),
    "PReLU-1": prelu,
    "ReLU-1": torch.relu,
    "Select-1": select,
    "Sigmoid-1": torch.sigmoid,
    "Sqrt-1": on_floats(torch.sqrt),
    "SquaredDifference-1": broadcasting(lambda a, b: (a - b).square()),
    "Subtract-1": broadcasting(torch.sub),
    "Swish-4": swish,
    "Tanh-1": on_floats(torch.tanh),
}
