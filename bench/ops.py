"""Times single ops. The plugin for PyTorch supplies their equivalents."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

import opref
from bench import families
from bench.benchmark import Benchmark
from bench.pytorch import bare_calls
from bench.timing import Job, Row, measure


def benchmarks(random: np.random.Generator) -> Iterator[Benchmark]:
    for module in pkgutil.iter_modules(families.__path__):
        yield from importlib.import_module(f"{families.__name__}.{module.name}").benchmarks(random)


def _pytorch_job(benchmark: Benchmark, model: opref.Model, arrays: list[np.ndarray]) -> Job | None:
    """None if PyTorch has no equivalent."""
    if any(x.dtype.kind in "OU" for x in arrays):
        return None
    tensors = [torch.from_numpy(array) for array in arrays]

    def widened() -> list[torch.Tensor]:
        return [x.double() if x.is_floating_point() else x for x in tensors]

    try:
        calls = bare_calls(model, tensors if benchmark.is_exact_in_f32 else widened())
    except NotImplementedError:
        return None

    def job() -> Any:
        return calls(*tensors) if benchmark.is_exact_in_f32 else calls(*widened()).float()

    # Both must be doing the same job.
    theirs = job()
    theirs = theirs if isinstance(theirs, list) else [theirs]
    for ours, tensor in zip(model.evaluate(arrays), theirs, strict=True):
        np.testing.assert_allclose(ours, tensor.numpy(), 1e-5, 1e-6)
    return job


def _measure(benchmark: Benchmark, label: str, batch: int, random: np.random.Generator) -> Row:
    arrays = [
        benchmark.prepare(random.standard_normal(x, np.float32)) for x in benchmark.shapes(batch)
    ]
    parameters = [opref.parameter(array.dtype, array.shape) for array in arrays]
    result = benchmark.op(*parameters)
    model = opref.Model(result if isinstance(result, list) else [result], parameters)
    pytorch = _pytorch_job(benchmark, model, arrays)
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
