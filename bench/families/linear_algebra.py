"""Transposed and binary convolutions, Einsum, GroupedMatMul and Inverse."""

import math

import numpy as np

from bench.benchmark import Benchmark, images, rounded
from opref import ops


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    bits = ops.convert(random.integers(2, size=(56, 48, 3, 3)), "u1")
    return [
        rounded(
            "ConvolutionBackpropData",
            lambda x, w: ops.convolution_backprop_data(x, w, strides=[2, 2], **pads),
            lambda n: [*images(math.isqrt(n)), (48, 28, 4, 4)],
        ),
        rounded(
            "GroupConvolutionBackpropData",
            lambda x, w: ops.group_convolution_backprop_data(x, w, strides=[2, 2], **pads),
            lambda n: [*images(n // 4 + 1), (48, 1, 1, 4, 4)],
        ),
        rounded(
            "BinaryConvolution",
            lambda x: ops.binary_convolution(x, bits, pad_value=1, **pads),
            lambda n: images(math.isqrt(n)),
            prepare=lambda x: np.float32(x > 0),
        ),
        rounded(
            "Einsum",
            lambda *x: ops.einsum(x, "bqhd,bkhd->bhqk"),
            lambda n: [(1, 10 * n + 90, 6, 64)] * 2,
        ),
        rounded(
            "Einsum, three inputs",
            lambda *x: ops.einsum(x, "ij,jk,kl->il"),
            lambda n: [(30 * n + 35, 250), (250, 60), (60, 509)],
        ),
        rounded(
            "GroupedMatMul",
            ops.grouped_matmul,
            lambda n: [(8, 4 * n + 9, 509), (8, 250, 509)],
        ),
        rounded("Inverse", ops.inverse, lambda n: [(10 * n + 60, 10 * n + 60)]),
        rounded("Inverse, 4 by 4", ops.inverse, lambda n: [(500 * n, 4, 4)]),
    ]
