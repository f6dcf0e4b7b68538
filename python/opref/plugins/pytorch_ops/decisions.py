"""Roundings, remainders, tests of floats and logic."""

from opref.plugins.pytorch_ops.common import Function, Tensor, broadcasting, refuse_if, torch


def round_to_even(x: Tensor, *, mode: str) -> Tensor:
    refuse_if(mode != "half_to_even", "ties away from zero")
    return torch.round(x)


def is_inf(x: Tensor, *, detect_negative: bool, detect_positive: bool) -> Tensor:
    refuse_if(not detect_negative and not detect_positive, "a test for no infinity")
    if detect_negative and detect_positive:
        return torch.isinf(x)
    return torch.isneginf(x) if detect_negative else torch.isposinf(x)


OPS: dict[str, Function] = {
    "BitwiseLeftShift-15": broadcasting(torch.bitwise_left_shift),
    "BitwiseNot-13": torch.bitwise_not,
    "BitwiseOr-13": broadcasting(torch.bitwise_or),
    "BitwiseRightShift-15": broadcasting(torch.bitwise_right_shift),
    "BitwiseXor-13": broadcasting(torch.bitwise_xor),
    "Ceiling-1": torch.ceil,
    "ConvertLike-1": lambda x, like: x.to(like.dtype),
    "Floor-1": torch.floor,
    "FloorMod-1": broadcasting(torch.remainder),
    "IsFinite-10": torch.isfinite,
    "IsInf-10": is_inf,
    "IsNaN-10": torch.isnan,
    "LogicalAnd-1": broadcasting(torch.logical_and),
    "LogicalNot-1": torch.logical_not,
    "LogicalOr-1": broadcasting(torch.logical_or),
    "LogicalXor-1": broadcasting(torch.logical_xor),
    "Mod-1": broadcasting(torch.fmod),
    "Negative-1": torch.neg,
    "Round-5": round_to_even,
    "Sign-1": torch.sign,
    "Xor-1": broadcasting(torch.logical_xor),
}
