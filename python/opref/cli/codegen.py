"""Write a model as stand-alone C++: a class, its parameter file, and the kernels that it needs."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from opref.cli.common import add_model, chosen_model
from opref.codegen import write_code


def add_arguments(parser: ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="a new or empty folder, or one with generated code to replace",
    )
    parser.add_argument("--name", help="for the files and the class (default: the model file's)")


def run(options: Namespace) -> int:
    name = write_code(chosen_model(options), options.output, options.name or options.model.stem)
    folder, build = (shlex.quote(str(x)) for x in (options.output, options.output / "build"))
    print(f"wrote      {options.output / name}.h, .cpp and .params")
    print(f"build with cmake -S {folder} -B {build} && cmake --build {build} -j")
    return 0
