"""Ops that order, group or bin elements."""

import numpy as np

from bench.benchmark import Benchmark, exact, rounded, tokens
from opref import ops


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    boundaries = np.sort(random.standard_normal(255, np.float32))
    return [
        exact("TopK", lambda x: ops.topk(x, 5, axis=2, mode="max", sort="value")[0], tokens),
        exact(
            "TopK of 300", lambda x: ops.topk(x, 300, axis=2, mode="max", sort="value")[0], tokens
        ),
        # OpenVINO's reference takes the product of the elements and the groups.
        exact("Unique", ops.unique, lambda n: [(n, 4000)], prepare=lambda x: np.round(x, 2)),
        exact("SearchSorted", lambda x: ops.search_sorted(boundaries, x), tokens),
        exact("Bucketize", lambda x: ops.bucketize(x, boundaries[::16].copy()), tokens),
        rounded("Histc", ops.histc),
    ]
