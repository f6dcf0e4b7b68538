"""The trigonometric functions, and the soft activations."""

from opref.plugins.pytorch_ops.common import F, Function, Tensor, on_floats, torch


def selu(x: Tensor, alpha: Tensor, factor: Tensor) -> Tensor:
    """`F.selu` is this call with fixed factors."""
    return torch.ops.aten.elu(x, alpha.item(), factor.item())


def hard_sigmoid(x: Tensor, alpha: Tensor, beta: Tensor) -> Tensor:
    """`F.hardsigmoid` has a fixed slope."""
    return torch.addcmul(beta, x, alpha).clamp(0, 1)


OPS: dict[str, Function] = {
    "Acos-1": on_floats(torch.acos),
    "Acosh-3": on_floats(torch.acosh),
    "Asin-1": on_floats(torch.asin),
    "Asinh-3": on_floats(torch.asinh),
    "Atan-1": on_floats(torch.atan),
    "Atanh-3": on_floats(torch.atanh),
    "Cos-1": on_floats(torch.cos),
    "Cosh-1": on_floats(torch.cosh),
    "Elu-1": F.elu,
    "ErfInv-17": torch.erfinv,
    "HardSigmoid-1": hard_sigmoid,
    "Mish-4": F.mish,
    "Selu-1": selu,
    "Sin-1": on_floats(torch.sin),
    "Sinh-1": on_floats(torch.sinh),
    "SoftPlus-4": F.softplus,
    "SoftSign-9": F.softsign,
    "Tan-1": on_floats(torch.tan),
}
