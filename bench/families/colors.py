"""Colour conversions. Those for BGR run the same loops."""

import numpy as np

from bench.benchmark import Benchmark, Shapes, rounded
from opref import ops


def yuv(n: int) -> Shapes:
    return [(n, 216, 212, 1)]


def pixels(n: int) -> Shapes:
    return [(n, 144, 212, 3)]


def levels(x: np.ndarray) -> np.ndarray:
    return np.clip(128 + 40 * x, 0, 255)


def as_bytes(x: np.ndarray) -> np.ndarray:
    return levels(x).astype(np.uint8)


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
    return [
        rounded("NV12toRGB", ops.nv12_to_rgb, yuv, prepare=levels),
        rounded("NV12toRGB u8", ops.nv12_to_rgb, yuv, prepare=as_bytes),
        rounded("I420toRGB", ops.i420_to_rgb, yuv, prepare=levels),
        rounded("NV12toBGR", ops.nv12_to_bgr, yuv, prepare=levels),
        rounded("I420toBGR", ops.i420_to_bgr, yuv, prepare=levels),
        rounded("BGRtoNV12", ops.bgr_to_nv12, pixels, prepare=levels),
        rounded("RGBtoNV12", ops.rgb_to_nv12, pixels, prepare=levels),
    ]
