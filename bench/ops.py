"""The ops of the benchmark, each with its PyTorch equivalent."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F

import opref
from bench.timing import Row, measure
from opref import ops

Shapes = list[tuple[int, ...]]


@dataclass(frozen=True)
class Benchmark:
    """One op. `shapes` gives the operands for a batch size, which sets cache-sized or large."""

    name: str
    ours: Callable[..., Any]
    pytorch: Callable[..., Any]
    shapes: Callable[[int], Shapes]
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


def exact(
    name: str,
    ours: Callable[..., Any],
    pytorch: Callable[..., Any],
    shapes: Callable[[int], Shapes] = images,
    **more: Any,
) -> Benchmark:
    return Benchmark(name, ours, pytorch, shapes, is_exact_in_f32=True, **more)


def rounded(
    name: str,
    ours: Callable[..., Any],
    pytorch: Callable[..., Any],
    shapes: Callable[[int], Shapes] = images,
    **more: Any,
) -> Benchmark:
    return Benchmark(name, ours, pytorch, shapes, **more)


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    rows = random.integers(125, size=150)
    picked_rows = torch.from_numpy(rows)
    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    return [
        exact("ReLU", ops.relu, torch.relu),
        exact("Clamp", lambda x: ops.clamp(x, 0, 6), lambda x: x.clamp(0, 6)),
        exact("Abs", ops.abs, torch.abs),
        exact("Sqrt", ops.sqrt, torch.sqrt, prepare=np.abs),
        exact("PReLU", ops.prelu, F.prelu, lambda n: [*images(n), (48,)]),
        exact("Add", ops.add, torch.add, with_bias),
        exact("Subtract", ops.subtract, torch.sub, two_images),
        exact("Multiply", ops.multiply, torch.mul, lambda n: [*tokens(n), (760,)]),
        exact("Divide", ops.divide, torch.div, two_images),
        exact("Maximum", ops.maximum, torch.maximum, two_images),
        exact("Minimum", ops.minimum, torch.minimum, with_bias),
        exact("Less", ops.less, torch.lt, two_images),
        exact("Equal", ops.equal, torch.eq, with_bias),
        exact(
            "BitwiseAnd",
            ops.bitwise_and,
            torch.bitwise_and,
            two_images,
            prepare=lambda x: x.view(np.int32),
        ),
        exact(
            "Select",
            ops.select,
            torch.where,
            lambda n: [(45, 43), *two_images(n)],
            prepare=lambda x: x > 0 if x.ndim == 2 else x,
        ),
        exact("Convert", lambda x: ops.convert(x, "f16"), lambda x: x.half()),
        exact(
            "Transpose",
            lambda x: ops.transpose(x, [0, 2, 3, 1]),
            lambda x: x.permute(0, 2, 3, 1).contiguous(),
        ),
        exact("Concat", lambda *x: ops.concat(x, 2), lambda *x: torch.cat(x, 2), two_images),
        exact(
            "Split",
            lambda x: ops.split(x, 2, 4),
            lambda x: [part.contiguous() for part in x.chunk(4, 2)],
            tokens,
        ),
        exact(
            "Slice",
            lambda x: ops.slice(x, [1, 0], [120, 760], [1, 2], [1, 2]),
            lambda x: x[:, 1:120, ::2].contiguous(),
            tokens,
        ),
        exact(
            "Broadcast",
            lambda x: ops.broadcast(x, [125, 760], mode="bidirectional"),
            lambda x: x.expand(-1, 125, -1).contiguous(),
            lambda n: [(n, 1, 760)],
        ),
        exact(
            "Gather",
            lambda x: ops.gather(x, rows, 1),
            lambda x: x.index_select(1, picked_rows),
            tokens,
        ),
        exact(
            "GatherElements",
            lambda x, i: ops.gather_elements(x, i, axis=2),
            lambda x, i: x.gather(2, i),
            lambda n: [*tokens(n), (n, 125, 700)],
            prepare=lambda x: random.integers(760, size=x.shape) if x.shape[2] == 700 else x,
        ),
        exact("NonZero", ops.non_zero, torch.nonzero, prepare=lambda x: np.maximum(x, 0)),
        exact("ReduceMax", lambda x: ops.reduce_max(x, [2]), lambda x: x.amax(2), tokens),
        exact(
            "MaxPool",
            lambda x: ops.max_pool(x, kernel=[3, 3], strides=[2, 2], **pads),
            lambda x: F.max_pool2d(x, 3, 2, 1, return_indices=True),
        ),
        rounded("Sigmoid", ops.sigmoid, torch.sigmoid),
        rounded("Tanh", ops.tanh, torch.tanh),
        rounded("Exp", ops.exp, torch.exp),
        rounded("Log", ops.log, torch.log, prepare=np.abs),
        rounded("Erf", ops.erf, torch.erf),
        rounded("Gelu", ops.gelu, F.gelu),
        rounded("Swish", ops.swish, F.silu),
        rounded("HSwish", ops.hswish, F.hardswish),
        rounded("HSigmoid", ops.hsigmoid, F.hardsigmoid),
        rounded("Power", ops.power, torch.pow, two_images, prepare=np.abs),
        rounded(
            "SquaredDifference", ops.squared_difference, lambda a, b: (a - b).square(), with_bias
        ),
        rounded("SoftMax", lambda x: ops.softmax(x, 2), lambda x: x.softmax(2), tokens),
        rounded("LogSoftmax", lambda x: ops.log_softmax(x, 1), lambda x: x.log_softmax(1)),
        rounded(
            "MVN",
            lambda x: ops.mvn(x, [2], normalize_variance=True, eps=1e-5, eps_mode="inside_sqrt"),
            lambda x: F.layer_norm(x, [760]),
            tokens,
        ),
        rounded("ReduceSum", lambda x: ops.reduce_sum(x, [1]), lambda x: x.sum(1), tokens),
        rounded("ReduceMean", lambda x: ops.reduce_mean(x, [2, 3]), lambda x: x.mean((2, 3))),
        rounded("ReduceProd", lambda x: ops.reduce_prod(x, [1]), lambda x: x.prod(1)),
        rounded(
            "AvgPool",
            lambda x: ops.avg_pool(x, kernel=[3, 3], strides=[2, 2], exclude_pad=False, **pads),
            lambda x: F.avg_pool2d(x, 3, 2, 1),
        ),
        rounded(
            "MatMul", ops.matmul, torch.matmul, lambda n: [(30 * n + 35, 509), (509, 12 * n + 250)]
        ),
        rounded(
            "MatMul, one row",
            lambda a, b: ops.matmul(a, b, transpose_b=True),
            F.linear,
            lambda n: [(1, 760), (125 * n, 760)],
        ),
        rounded(
            "Convolution",
            lambda x, w: ops.convolution(x, w, **pads),
            lambda x, w: F.conv2d(x, w, padding=1),
            lambda n: [*images(math.isqrt(n)), (56, 48, 3, 3)],
        ),
        rounded(
            "GroupConvolution",
            lambda x, w: ops.group_convolution(x, w, **pads),
            lambda x, w: F.conv2d(x, w[:, 0], padding=1, groups=48),
            lambda n: [*images(n), (48, 1, 1, 3, 3)],
        ),
        rounded(
            "ScaledDotProductAttention",
            lambda *x: ops.scaled_dot_product_attention(*x, causal=False),
            F.scaled_dot_product_attention,
            lambda n: [(1, 6, 10 * n + 90, 64)] * 3,
        ),
    ]


def _measure(benchmark: Benchmark, label: str, batch: int, random: np.random.Generator) -> Row:
    arrays = [
        benchmark.prepare(random.standard_normal(x, np.float32)) for x in benchmark.shapes(batch)
    ]
    tensors = [torch.from_numpy(array) for array in arrays]
    parameters = [opref.parameter(array.dtype, array.shape) for array in arrays]
    result = benchmark.ours(*parameters)
    model = opref.Model(result if isinstance(result, list) else [result], parameters)

    def pytorch() -> Any:
        if benchmark.is_exact_in_f32:
            return benchmark.pytorch(*tensors)
        return benchmark.pytorch(*(x.double() for x in tensors)).float()

    # Both must be doing the same job.
    first, theirs = model.evaluate(arrays)[0], pytorch()
    theirs = (theirs[0] if isinstance(theirs, list | tuple) else theirs).numpy()
    np.testing.assert_allclose(
        first, theirs.T if benchmark.name == "NonZero" else theirs, 1e-5, 1e-6
    )
    return measure(
        f"{benchmark.name}, {label}", lambda: benchmark.ours(*arrays), pytorch, model, arrays
    )


def measure_ops(words: list[str], seed: int) -> Iterator[tuple[str, list[Row]]]:
    """Each chosen op, on cache-sized and on large operands."""
    random = np.random.default_rng(seed)
    for benchmark in benchmarks(random):
        if not words or any(word.lower() in benchmark.name.lower() for word in words):
            sizes = {"cached": int(random.integers(1, 4)), "large": int(random.integers(36, 50))}
            yield benchmark.name, [_measure(benchmark, *size, random) for size in sizes.items()]
