"""One row of the benchmark, and the shapes that rows share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Shapes = list[tuple[int, ...]]
Sizing = Callable[[int], Shapes]


@dataclass(frozen=True)
class Benchmark:
    """One op. `shapes` gives the operands for a batch size, which sets cache-sized or large."""

    name: str
    op: Callable[..., Any]
    shapes: Sizing
    is_exact_in_f32: bool = False
    prepare: Callable[[np.ndarray], np.ndarray] = field(default=lambda x: x)


def images(n: int) -> Shapes:
    return [(n, 48, 45, 43)]


def two_images(n: int) -> Shapes:
    return images(n) * 2


def with_bias(n: int) -> Shapes:
    return [*images(n), (48, 1, 1)]


def tokens(n: int) -> Shapes:
    return [(n, 125, 760)]


def exact(name: str, op: Callable[..., Any], shapes: Sizing = images, **more: Any) -> Benchmark:
    return Benchmark(name, op, shapes, is_exact_in_f32=True, **more)


def rounded(name: str, op: Callable[..., Any], shapes: Sizing = images, **more: Any) -> Benchmark:
    return Benchmark(name, op, shapes, **more)
