"""Element-wise ops."""

import numpy as np

from bench.benchmark import Benchmark, exact, images, rounded, tokens, two_images, with_bias
from opref import ops


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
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
    ]
