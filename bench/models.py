"""The models of the benchmark."""

from collections.abc import Iterator
from functools import partial

import opref
from bench.timing import Row, measure
from models.zoo import MODELS, in_float64


def measure_models(words: list[str], seed: int) -> Iterator[tuple[str, list[Row]]]:
    """Each chosen model. PyTorch's weights and inputs are cast to float64 beforehand."""
    for name, entry in MODELS.items():
        if not words or any(word.lower() in name.lower() for word in words):
            model, inputs = opref.read_model(entry.path()), entry.inputs(seed=seed)
            pytorch = partial(entry.module().double(), *in_float64(inputs))
            yield name, [measure(name, partial(model.evaluate, inputs), pytorch, model, inputs)]
