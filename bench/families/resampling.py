"""Interpolate, GridSample and DeformableConvolution."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from bench.benchmark import Benchmark, exact, images, rounded
from opref import ops


def _resize(sizes: list[int], mode: str, **attributes: Any) -> Callable[[Any], Any]:
    return lambda x: ops.interpolate(
        x, sizes, [2, 3], mode=mode, shape_calculation_mode="sizes", **attributes
    )


def _deformed(n: int) -> list[tuple[int, ...]]:
    [data] = images(math.isqrt(n))
    return [data, (data[0], 18, *data[2:]), (56, 48, 3, 3), (data[0], 9, *data[2:])]


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
    floor = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    return [
        exact("Interpolate, nearest", _resize([90, 86], "nearest", **floor)),
        rounded("Interpolate, linear", _resize([77, 90], "linear_onnx")),
        rounded("Interpolate, cubic", _resize([77, 90], "cubic")),
        rounded("Interpolate, Pillow", _resize([17, 20], "bilinear_pillow")),
        rounded(
            "GridSample",
            ops.grid_sample,
            lambda n: [*images(n), (n, 45, 43, 2)],
            prepare=lambda x: x / 2,
        ),
        rounded(
            "DeformableConvolution", lambda *x: ops.deformable_convolution(*x, **pads), _deformed
        ),
    ]
