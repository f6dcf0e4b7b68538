"""Write a test suite: IR, inputs, expected outputs and a manifest."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from opref.cli.common import add_seed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--ops",
        nargs="+",
        default=[],
        metavar="OP",
        help="such as Gather-8, or gather for all versions (default: all)",
    )
    parser.add_argument(
        "--types",
        nargs="+",
        default=[],
        metavar="TYPE",
        help="such as f32, or a class: float, integer (default: all)",
    )
    add_seed(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="a new or empty folder, or a suite to replace",
    )


def _items(arguments: list[str]) -> list[str]:
    return [item.strip() for text in arguments for item in text.split(",") if item.strip()]


def run(options: Namespace) -> int:
    from opref.cases import generate_cases, write_suite  # noqa: PLC0415  It is slow to import.

    cases = generate_cases(_items(options.ops), _items(options.types), options.seed)
    count = write_suite(cases, options.output, options.seed)
    print(f"wrote {count} cases to {options.output}")
    return 0
