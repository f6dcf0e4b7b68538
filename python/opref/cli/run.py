"""Evaluate a model. Inputs that are not given are made from a seed."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

import numpy as np

from opref._core import Error
from opref.arrays import Array, as_shape, element_type_of
from opref.cli.common import add_inputs, add_model, chosen_inputs, chosen_model, naming
from opref.model import Model
from opref.npz import save_arrays

SHOWN_ELEMENTS = 6


def _npz_path(text: str) -> Path:
    if not text.endswith(".npz"):
        raise ArgumentTypeError(f"{text!r} does not end in .npz")
    return Path(text)


def add_arguments(parser: ArgumentParser) -> None:
    add_model(parser)
    add_inputs(parser)
    parser.add_argument(
        "-o", "--output", type=_npz_path, metavar="OUT.npz", help="save the outputs"
    )
    parser.add_argument(
        "--save-inputs", type=_npz_path, metavar="IN.npz", help="save the inputs too"
    )


def _preview(array: Array) -> str:
    shown = ", ".join(map(str, np.ravel(array)[:SHOWN_ELEMENTS]))
    more = ", ..." if array.size > SHOWN_ELEMENTS else ""
    return f"{element_type_of(array)}{as_shape(array.shape)} = [{shown}{more}]"


def _by_name(model: Model, values: list[int], arrays: list[Array]) -> dict[str, Array]:
    named: dict[str, Array] = {}
    for value, array in zip(values, arrays, strict=True):
        name = next((x for x in model.graph.names_of(value) if x not in named), None)
        if name is None:
            raise Error(f'two tensors have no other name than "{model.info(value).name}"')
        named[name] = array
    return named


def run(options: Namespace) -> int:
    input_files = {path.resolve() for path in (options.inputs, options.save_inputs) if path}
    if options.output and options.output.resolve() in input_files:
        raise Error(f"{options.output}: the outputs would replace the inputs")
    model = chosen_model(options)
    inputs = chosen_inputs(model, options)
    with naming(options.model):
        outputs = model.evaluate(inputs)
    for info, array in zip(model.outputs, outputs, strict=True):
        print(f"output     {info.name}: {_preview(array)}")
    if options.save_inputs:
        save_arrays(options.save_inputs, _by_name(model, model.graph.inputs, inputs))
    if options.output:
        save_arrays(options.output, _by_name(model, model.graph.outputs, outputs))
    return 0
