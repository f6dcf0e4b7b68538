"""Einsum and Inverse."""

from opref.plugins.pytorch_ops.common import Function, Tensor, refuse_if, torch


def einsum(*inputs: Tensor, equation: str) -> Tensor:
    # A step that sums widens its integers, which the next step then rejects.
    is_widened = not inputs[0].is_floating_point() and inputs[0].dtype != torch.int64
    refuse_if(is_widened and len(inputs) > 1, "an Einsum of several such integer tensors")
    return torch.einsum(equation, *inputs)


def inverse(x: Tensor, *, adjoint: bool) -> Tensor:
    # PyTorch has no kernel for 16-bit floats, which the op computes in f32 anyway.
    wide = x if x.element_size() > 2 else x.float()
    y = torch.linalg.inv_ex(wide)[0].to(x.dtype)
    return y.transpose(-1, -2) if adjoint else y


OPS: dict[str, Function] = {"Einsum-7": einsum, "Inverse-14": inverse}
