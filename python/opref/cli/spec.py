"""Show an op's page."""

import io
import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "op", metavar="OP", help="such as Gather-7; Gather or gather for the newest version"
    )


def run(options: Namespace) -> int:
    from opref.spec import terminal  # noqa: PLC0415  Only this command needs the renderer.

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every encoding has bullets and signs.
    terminal.show(terminal.find_page(options.op))
    return 0
