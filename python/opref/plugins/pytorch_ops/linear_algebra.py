"""Einsum and Inverse."""

from opref.plugins.pytorch_ops.common import Function, Tensor, torch


def einsum(*inputs: Tensor, equation: str) -> Tensor:
    return torch.einsum(equation, *inputs)


def inverse(x: Tensor, *, adjoint: bool) -> Tensor:
    # PyTorch has no kernel for 16-bit floats, which the op computes in f32 anyway.
    wide = x if x.element_size() > 2 else x.float()
    y = torch.linalg.inv_ex(wide)[0].to(x.dtype)
    return y.transpose(-1, -2) if adjoint else y


OPS: dict[str, Function] = {"Einsum-7": einsum, "Inverse-14": inverse}
