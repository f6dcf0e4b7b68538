"""Products, convolutions and pools."""

import math

import numpy as np

from bench.benchmark import Benchmark, exact, images, rounded
from opref import ops


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    return [
        exact("MaxPool", lambda x: ops.max_pool(x, kernel=[3, 3], strides=[2, 2], axis=2, **pads)),
        rounded(
            "AvgPool",
            lambda x: ops.avg_pool(x, kernel=[3, 3], strides=[2, 2], exclude_pad=False, **pads),
        ),
        rounded("MatMul", ops.matmul, lambda n: [(30 * n + 35, 509), (509, 12 * n + 250)]),
        rounded(
            "MatMul, one row",
            lambda a, b: ops.matmul(a, b, transpose_b=True),
            lambda n: [(1, 760), (125 * n, 760)],
        ),
        rounded(
            "Convolution",
            lambda x, w: ops.convolution(x, w, **pads),
            lambda n: [*images(math.isqrt(n)), (56, 48, 3, 3)],
        ),
        rounded(
            "GroupConvolution",
            lambda x, w: ops.group_convolution(x, w, **pads),
            lambda n: [*images(n), (48, 1, 1, 3, 3)],
        ),
        rounded(
            "ScaledDotProductAttention",
            lambda *x: ops.scaled_dot_product_attention(*x, causal=False),
            lambda n: [(1, 6, 10 * n + 90, 64)] * 3,
        ),
    ]
