"""Reductions, softmaxes and MVN."""

import numpy as np

from bench.benchmark import Benchmark, exact, rounded, tokens
from opref import ops


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
    return [
        exact("ReduceMax", lambda x: ops.reduce_max(x, [2]), tokens),
        rounded("SoftMax", lambda x: ops.softmax(x, 2), tokens),
        rounded("LogSoftmax", lambda x: ops.log_softmax(x, 1)),
        rounded(
            "MVN",
            lambda x: ops.mvn(x, [2], normalize_variance=True, eps=1e-5, eps_mode="inside_sqrt"),
            tokens,
        ),
        rounded("ReduceSum", lambda x: ops.reduce_sum(x, [1]), tokens),
        rounded("ReduceMean", lambda x: ops.reduce_mean(x, [2, 3])),
        rounded("ReduceL1", lambda x: ops.reduce_l1(x, [2]), tokens),
        rounded("ReduceL2", lambda x: ops.reduce_l2(x, [2]), tokens),
        exact(
            "ReduceLogicalAnd",
            lambda x: ops.reduce_logical_and(x, [2]),
            tokens,
            prepare=lambda x: x < 3,
        ),
        exact(
            "ReduceLogicalOr",
            lambda x: ops.reduce_logical_or(x, [1]),
            tokens,
            prepare=lambda x: x > 3,
        ),
        rounded("CumSum", lambda x: ops.cum_sum(x, 2), tokens),
        rounded("CumSum across", lambda x: ops.cum_sum(x, 1), tokens),
        rounded("ReduceProd", lambda x: ops.reduce_prod(x, [1])),
    ]
