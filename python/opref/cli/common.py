"""Arguments and output that several subcommands share."""

import math
import re
from argparse import ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from opref._core import Error
from opref.arrays import Array
from opref.inputs import make_inputs
from opref.model import Model, read_model
from opref.npz import load_arrays

if TYPE_CHECKING:
    from opref.cases import Selection

Arguments: TypeAlias = _ActionsContainer
"""A parser, or a group of its arguments."""


def _named_shape(text: str) -> tuple[str, str]:
    name, equals, shape = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} is not NAME=SHAPE, such as x=1,3,?,?")
    return name, shape


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"{text!r} is not I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    """The type of an argument that is a finite number above 0."""

    def number(text: str) -> float:
        if not 0 < kind(text) < math.inf:
            raise ArgumentTypeError(f"{text!r} is not above 0")
        return kind(text)

    return number


def add_seed(parser: Arguments) -> None:
    """Adds --seed."""
    parser.add_argument("--seed", type=_seed, default=0, help="for made-up data (default: 0)")


def add_model(
    parser: Arguments,
    description: str = "an IR .xml file, or an .onnx file",
    is_required: bool = True,
) -> None:
    """Adds MODEL and --shape."""
    count = None if is_required else "?"
    parser.add_argument("model", type=Path, nargs=count, metavar="MODEL", help=description)
    parser.add_argument(
        "--shape",
        type=_named_shape,
        action="append",
        default=[],
        metavar="NAME=SHAPE",
        help="another shape for an input, such as x=1,3,?,?; may be repeated",
    )


def add_inputs(parser: Arguments) -> None:
    """Adds --inputs and --seed."""
    parser.add_argument(
        "--inputs", type=Path, metavar="IN.npz", help="arrays by input name; the others are made up"
    )
    add_seed(parser)


def add_profile(parser: Arguments) -> None:
    """Adds --profile."""
    parser.add_argument(
        "--profile",
        default="f32",
        help="the precision that the plugin may keep tensors in: f32 (the default), f16 or bf16; "
        "or a TOML file that says more",
    )


def add_selection(parser: Arguments) -> None:
    """Adds --ops, --types, --case and --shard."""
    lists = {
        "--ops": ("OP", "such as Gather-8, or gather for all versions (default: all)"),
        "--types": ("TYPE", "such as f32, or a class: float, integer (default: all)"),
        "--case": ("NAME", "names of cases, in which * stands for any text"),
    }
    for flag, (metavar, text) in lists.items():
        parser.add_argument(
            flag, nargs="+", action="extend", default=[], metavar=metavar, help=text
        )
    parser.add_argument("--shard", type=_shard, metavar="I/N", help="only part I of N, from 1")


def add_reporting(parser: Arguments) -> None:
    """Adds --strict, --expected-failures and --report."""
    parser.add_argument("--strict", action="store_true", help='count "differs" as a failure')
    parser.add_argument(
        "--expected-failures",
        type=Path,
        metavar="FILE",
        help="names of cases that are known to fail; one that passes fails the run",
    )
    parser.add_argument(
        "--report",
        type=Path,
        metavar="DIR",
        help="a new folder, or a report to replace (default: a new one in opref-reports)",
    )


def refuse(options: Namespace, names: Sequence[str], needed: str) -> None:
    """Raises `Error` if one of the options is given, rather than ignore it."""
    for name in names:
        if getattr(options, name):
            raise Error(f"--{name.replace('_', '-')} is only for {needed}")


def chosen_cases(options: Namespace) -> "Selection":
    """What --ops, --types, --case and --shard choose."""
    from opref.cases import Selection  # noqa: PLC0415  It is slow to import.

    def items(arguments: list[str]) -> list[str]:
        return [item.strip() for text in arguments for item in text.split(",") if item.strip()]

    ops, types, names = map(items, (options.ops, options.types, options.case))
    return Selection(ops, types, names, options.shard or (1, 1))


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
