"""Normalisations other than MVN, and adaptive pools."""

import numpy as np

from bench.benchmark import Benchmark, Sizing, exact, images, rounded, tokens
from opref import ops


def with_channel_values(count: int) -> Sizing:
    return lambda n: [*images(n), *[(48,)] * count]


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
    return [
        rounded(
            "BatchNormInference",
            lambda *x: ops.batch_norm_inference(*x, 1e-5),
            with_channel_values(4),
            prepare=np.abs,
        ),
        rounded(
            "GroupNormalization",
            lambda *x: ops.group_normalization(*x, 16, 1e-5),
            with_channel_values(2),
        ),
        rounded("GRN", lambda x: ops.grn(x, 1e-6)),
        rounded("LRN", lambda x: ops.lrn(x, [1], 1e-4, 0.75, 1, 5)),
        rounded("NormalizeL2", lambda x: ops.normalize_l2(x, [2], 1e-12, "max"), tokens),
        rounded("AdaptiveAvgPool", lambda x: ops.adaptive_avg_pool(x, [7, 7])),
        exact("AdaptiveMaxPool", lambda x: ops.adaptive_max_pool(x, [7, 7], "i32")),
    ]
