"""Ops that go by tuples of indices, or put elements in place."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np

from bench.benchmark import Benchmark, Shapes, exact, rounded, tokens
from opref import ops

Prepare = Callable[[np.ndarray], np.ndarray]


def in_turn(*steps: Prepare) -> Prepare:
    """Prepares each operand in its own way."""
    turns = cycle(steps)

    def prepare(x: np.ndarray) -> np.ndarray:
        return next(turns)(x)

    return prepare


def with_elements(n: int) -> Shapes:
    return [*tokens(n), (n, 125, 700), (n, 125, 700)]


def with_rows(n: int) -> Shapes:
    return [(125, 760), (125 * n, 1), (125 * n, 760)]


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    def below(end: int) -> Prepare:
        return lambda x: random.integers(end, size=x.shape)

    def whole(x: np.ndarray) -> np.ndarray:
        return below(8)(x).astype(np.int32)

    keep = np.asarray
    rows = random.permutation(125)[:60]
    by_elements = partial(ops.scatter_elements_update, axis=2)
    elements = {"shapes": with_elements, "prepare": in_turn(keep, below(760), keep)}
    return [
        exact(
            "GatherND",
            ops.gather_nd,
            lambda n: [(300, 300), (50_000 * n, 2)],
            prepare=in_turn(keep, below(300)),
        ),
        exact(
            "GatherTree",
            lambda *x: ops.gather_tree(*x, 7),
            lambda n: [(90, 130 * n, 8)] * 2 + [(130 * n,)],
            prepare=in_turn(whole, whole, lambda x: whole(x) + 84),
        ),
        exact(
            "ScatterUpdate",
            lambda x, y: ops.scatter_update(x, rows, y, 1),
            lambda n: [*tokens(n), (n, 60, 760)],
        ),
        exact("ScatterElementsUpdate", by_elements, **elements),
        exact("ScatterElementsUpdate max", partial(by_elements, reduction="max"), **elements),
        rounded("ScatterElementsUpdate sum", partial(by_elements, reduction="sum"), **elements),
        rounded(
            "ScatterNDUpdate sum",
            partial(ops.scatter_nd_update, reduction="sum"),
            with_rows,
            prepare=in_turn(keep, below(125), keep),
        ),
        exact(
            "SegmentMax",
            lambda x, ids: ops.segment_max(x, ids, 40, fill_mode="zero"),
            lambda n: [(125 * n, 760), (125 * n,)],
            prepare=in_turn(keep, lambda x: np.sort(below(40)(x))),
        ),
        rounded(
            "Col2Im",
            lambda x: ops.col2im(x, [45, 43], [3, 3], pads_begin=[1, 1], pads_end=[1, 1]),
            lambda n: [(n, 6 * 9, 45 * 43)],
        ),
        exact(
            "StringTensorPack",
            ops.string_tensor_pack,
            lambda n: [(10_000 * n,)] * 2 + [(1000,)],
            prepare=in_turn(
                below(5), lambda x: below(8)(x) + 5, lambda x: (below(26)(x) + 97).astype(np.uint8)
            ),
        ),
        exact(
            "StringTensorUnpack",
            ops.string_tensor_unpack,
            lambda n: [(10_000 * n,)],
            prepare=lambda x: x.astype(str),
        ),
    ]
