"""Arguments and output that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from opref._core import Error, profiles
from opref.arrays import Array
from opref.inputs import make_inputs
from opref.model import Model, read_model
from opref.npz import load_arrays


def _named_shape(text: str) -> tuple[str, str]:
    name, equals, shape = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} is not NAME=SHAPE, such as x=1,3,?,?")
    return name, shape


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def add_seed(parser: ArgumentParser) -> None:
    """Adds --seed."""
    parser.add_argument("--seed", type=_seed, default=0, help="for made-up data (default: 0)")


def add_model(parser: ArgumentParser) -> None:
    """Adds MODEL and --shape."""
    parser.add_argument(
        "model", type=Path, metavar="MODEL", help="an IR .xml file, or an .onnx file"
    )
    parser.add_argument(
        "--shape",
        type=_named_shape,
        action="append",
        default=[],
        metavar="NAME=SHAPE",
        help="another shape for an input, such as x=1,3,?,?; may be repeated",
    )


def add_inputs(parser: ArgumentParser) -> None:
    """Adds --inputs and --seed."""
    parser.add_argument(
        "--inputs", type=Path, metavar="IN.npz", help="arrays by input name; the others are made up"
    )
    add_seed(parser)


def add_profile(parser: ArgumentParser) -> None:
    """Adds --profile."""
    parser.add_argument(
        "--profile",
        choices=profiles(),
        default="f32",
        help="the precision that the plugin may keep tensors in (default: f32)",
    )


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name before the message of any `Error`."""
    try:
        yield
    except Error as error:
        raise Error(f"{path}: {error}") from None


def chosen_model(options: Namespace) -> Model:
    """The model, with the shapes that --shape gives."""
    model = read_model(options.model)
    with naming(options.model):
        return model.with_shapes(dict(options.shape)) if options.shape else model


def chosen_inputs(model: Model, options: Namespace) -> list[Array]:
    """The given and the made-up inputs. Prints how each was chosen."""
    given = (
        load_arrays(options.inputs, model.inputs, model.graph.find_input) if options.inputs else {}
    )
    with naming(options.model):
        inputs = make_inputs(model, given, options.seed)
    for item in inputs:
        print(f"input      {item}")
    return [item.array for item in inputs]


def print_columns(rows: Iterable[Sequence[str]]) -> None:
    """Prints aligned columns, a line for each row however long, so that grep works on them."""
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
