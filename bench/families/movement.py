"""Ops that move data."""

import numpy as np

from bench.benchmark import Benchmark, exact, tokens, two_images
from opref import ops


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    rows = random.integers(125, size=150)
    return [
        exact("Transpose", lambda x: ops.transpose(x, [0, 2, 3, 1])),
        exact("Concat", lambda *x: ops.concat(x, 2), two_images),
        exact("Split", lambda x: ops.split(x, 2, 4), tokens),
        exact("Slice", lambda x: ops.slice(x, [1, 0], [120, 760], [1, 2], [1, 2]), tokens),
        exact(
            "Broadcast",
            lambda x: ops.broadcast(x, [125, 760], mode="bidirectional"),
            lambda n: [(n, 1, 760)],
        ),
        exact("Gather", lambda x: ops.gather(x, rows, 1), tokens),
        exact(
            "GatherElements",
            lambda x, i: ops.gather_elements(x, i, axis=2),
            lambda n: [*tokens(n), (n, 125, 700)],
            prepare=lambda x: random.integers(760, size=x.shape) if x.shape[2] == 700 else x,
        ),
        exact("NonZero", ops.non_zero, prepare=lambda x: np.maximum(x, 0)),
    ]
