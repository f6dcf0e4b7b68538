"""Roundings, remainders, logic, conversions and quantization."""

import numpy as np

from bench.benchmark import Benchmark, exact, images, rounded, two_images
from opref import ops, opset1


def as_bits(x: np.ndarray) -> np.ndarray:
    return x.view(np.int32)


def as_counts(x: np.ndarray) -> np.ndarray:
    return as_bits(x) & 15


def as_truths(x: np.ndarray) -> np.ndarray:
    return x > 0


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    high = random.uniform(1, 3, (1, 48, 1, 1)).astype(np.float32)
    low = -high / 2
    return [
        exact("Floor", ops.floor),
        exact("Ceiling", ops.ceiling),
        exact("Round", ops.round),
        exact("Sign", ops.sign),
        exact("Negative", ops.negative),
        exact("Mod", ops.mod, two_images),
        exact("FloorMod", ops.floor_mod, two_images),
        exact("IsFinite", ops.is_finite),
        exact("IsInf", ops.is_inf),
        exact("IsNaN", ops.is_nan),
        exact("BitwiseNot", ops.bitwise_not, prepare=as_bits),
        exact("BitwiseOr", ops.bitwise_or, two_images, prepare=as_bits),
        exact("BitwiseXor", ops.bitwise_xor, two_images, prepare=as_bits),
        exact("BitwiseLeftShift", ops.bitwise_left_shift, two_images, prepare=as_counts),
        exact("BitwiseRightShift", ops.bitwise_right_shift, two_images, prepare=as_counts),
        exact("LogicalAnd", ops.logical_and, two_images, prepare=as_truths),
        exact("LogicalOr", ops.logical_or, two_images, prepare=as_truths),
        exact("LogicalXor", ops.logical_xor, two_images, prepare=as_truths),
        exact("Xor", opset1.xor, two_images, prepare=as_truths),
        exact("LogicalNot", ops.logical_not, prepare=as_truths),
        exact("ConvertLike", lambda x: ops.convert_like(x, np.float16(0))),
        exact(
            "ConvertPromoteTypes",
            ops.convert_promote_types,
            lambda n: [*images(n), (48,)],
            prepare=lambda x: x.astype(np.float16) if x.ndim > 1 else x,
        ),
        rounded("FakeQuantize", lambda x: ops.fake_quantize(x, -2.1, 2.3, -2.1, 2.3, 256)),
        rounded(
            "FakeQuantize, channels", lambda x: ops.fake_quantize(x, low, high, low, high, 256)
        ),
        rounded(
            "FakeQuantize, ties",
            lambda x: ops.fake_quantize(x, -128, 127, -128, 127, 256),
            prepare=lambda x: np.round(60 * x) / 2,
        ),
        rounded("FakeConvert", lambda x: ops.fake_convert(x, high, low)),
    ]
