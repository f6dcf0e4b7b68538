"""The trigonometric functions, and the soft activations."""

import numpy as np

from bench.benchmark import Benchmark, rounded
from opref import ops

SELU = np.float32([1.6732632]), np.float32([1.050701])
SIXTH, HALF = np.float32(1 / 6), np.float32(0.5)


def benchmarks(_: np.random.Generator) -> list[Benchmark]:
    return [
        rounded("Sin", ops.sin),
        rounded("Cos", ops.cos),
        rounded("Tan", ops.tan),
        rounded("Asin", ops.asin, prepare=np.tanh),
        rounded("Acos", ops.acos, prepare=np.tanh),
        rounded("Atan", ops.atan),
        rounded("Sinh", ops.sinh),
        rounded("Cosh", ops.cosh),
        rounded("Asinh", ops.asinh),
        rounded("Acosh", ops.acosh, prepare=np.cosh),
        rounded("Atanh", ops.atanh, prepare=np.tanh),
        rounded("ErfInv", ops.erfinv, prepare=np.tanh),
        rounded("Elu", lambda x: ops.elu(x, 1)),
        rounded("Selu", lambda x: ops.selu(x, *SELU)),
        rounded("HardSigmoid", lambda x: ops.hard_sigmoid(x, SIXTH, HALF)),
        rounded("SoftPlus", ops.softplus),
        rounded("Mish", ops.mish),
        rounded("SoftSign", ops.softsign),
    ]
