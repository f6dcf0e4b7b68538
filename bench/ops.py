"""The ops of the benchmark. The plugin for PyTorch supplies their equivalents."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

import opref
from bench.pytorch import bare_calls
from bench.timing import Row, measure
from opref import ops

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


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    rows = random.integers(125, size=150)
    pads = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    return [
        exact("ReLU", ops.relu),
        exact("Clamp", lambda x: ops.clamp(x, 0, 6)),
        exact("Abs", ops.abs),
        exact("Sqrt", ops.sqrt, prepare=np.abs),
        exact("PReLU", ops.prelu, lambda n: [*images(n), (48,)]),
        exact("Add", ops.add, with_bias),
        exact("Subtract", ops.subtract, two_images),
        exact("Multiply", ops.multiply, lambda n: [*tokens(n), (760,)]),
        exact("Divide", ops.divide, two_images),
        exact("Maximum", ops.maximum, two_images),
        exact("Minimum", ops.minimum, with_bias),
        exact("Less", ops.less, two_images),
        exact("Equal", ops.equal, with_bias),
        exact("BitwiseAnd", ops.bitwise_and, two_images, prepare=lambda x: x.view(np.int32)),
        exact(
            "Select",
            ops.select,
            lambda n: [(45, 43), *two_images(n)],
            prepare=lambda x: x > 0 if x.ndim == 2 else x,
        ),
        exact("Convert", lambda x: ops.convert(x, "f16")),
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
        exact("ReduceMax", lambda x: ops.reduce_max(x, [2]), tokens),
        exact("MaxPool", lambda x: ops.max_pool(x, kernel=[3, 3], strides=[2, 2], axis=2, **pads)),
        rounded("Sigmoid", ops.sigmoid),
        rounded("Tanh", ops.tanh),
        rounded("Exp", ops.exp),
        rounded("Log", ops.log, prepare=np.abs),
        rounded("Erf", ops.erf),
        rounded("Gelu", ops.gelu),
        rounded("Swish", ops.swish),
        rounded("HSwish", ops.hswish),
        rounded("HSigmoid", ops.hsigmoid),
        rounded("Power", ops.power, two_images, prepare=np.abs),
        rounded("SquaredDifference", ops.squared_difference, with_bias),
        rounded("SoftMax", lambda x: ops.softmax(x, 2), tokens),
        rounded("LogSoftmax", lambda x: ops.log_softmax(x, 1)),
        rounded(
            "MVN",
            lambda x: ops.mvn(x, [2], normalize_variance=True, eps=1e-5, eps_mode="inside_sqrt"),
            tokens,
        ),
        rounded("ReduceSum", lambda x: ops.reduce_sum(x, [1]), tokens),
        rounded("ReduceMean", lambda x: ops.reduce_mean(x, [2, 3])),
        rounded("ReduceProd", lambda x: ops.reduce_prod(x, [1])),
        rounded(
            "AvgPool",
            lambda x: ops.avg_pool(x, kernel=[3, 3], strides=[2, 2], exclude_pad=False, **pads),
        ),
        rounded("MatMul", ops.matmul, lambda n: [(30 * n + 35, 509), (509, 12 * n + 250)]),
        rounded(
            "MatMul, one row",
            lambda a, b: ops.matmul(a, b, transpose_b=True),
            lambda n: [(1, 760), (125 * n, 760)],
        ),
        rounded(
            "Convolution",
            lambda x, w: ops.convolution(x, w, **pads),
            lambda n: [*images(math.isqrt(n)), (56, 48, 3, 3)],
        ),
        rounded(
            "GroupConvolution",
            lambda x, w: ops.group_convolution(x, w, **pads),
            lambda n: [*images(n), (48, 1, 1, 3, 3)],
        ),
        rounded(
            "ScaledDotProductAttention",
            lambda *x: ops.scaled_dot_product_attention(*x, causal=False),
            lambda n: [(1, 6, 10 * n + 90, 64)] * 3,
        ),
    ]


def _measure(benchmark: Benchmark, label: str, batch: int, random: np.random.Generator) -> Row:
    arrays = [
        benchmark.prepare(random.standard_normal(x, np.float32)) for x in benchmark.shapes(batch)
    ]
    tensors = [torch.from_numpy(array) for array in arrays]
    parameters = [opref.parameter(array.dtype, array.shape) for array in arrays]
    result = benchmark.op(*parameters)
    model = opref.Model(result if isinstance(result, list) else [result], parameters)
    calls = bare_calls(
        model, tensors if benchmark.is_exact_in_f32 else [x.double() for x in tensors]
    )

    def pytorch() -> Any:
        if benchmark.is_exact_in_f32:
            return calls(*tensors)
        return calls(*(x.double() for x in tensors)).float()

    # Both must be doing the same job.
    theirs = pytorch()
    theirs = theirs if isinstance(theirs, list) else [theirs]
    for ours, tensor in zip(model.evaluate(arrays), theirs, strict=True):
        np.testing.assert_allclose(ours, tensor.numpy(), 1e-5, 1e-6)
    return measure(
        f"{benchmark.name}, {label}", lambda: benchmark.op(*arrays), pytorch, model, arrays
    )


def measure_ops(words: list[str], seed: int) -> Iterator[tuple[str, list[Row]]]:
    """Each chosen op, on cache-sized and on large operands."""
    random = np.random.default_rng(seed)
    for benchmark in benchmarks(random):
        if not words or any(word.lower() in benchmark.name.lower() for word in words):
            sizes = {"cached": int(random.integers(1, 4)), "large": int(random.integers(36, 50))}
            yield benchmark.name, [_measure(benchmark, *size, random) for size in sizes.items()]
