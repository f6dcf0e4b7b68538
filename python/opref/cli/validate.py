"""Validate a plugin on a model: screen the whole, and judge every node alone."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

from opref.cli import status
from opref.cli.common import add_inputs, add_model, add_profile, chosen_inputs, chosen_model, naming
from opref.plugins import load_plugin
from opref.validate import validate_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        required=True,
        help="openvino:DEVICE, or module:attribute for an adapter of your own",
    )
    add_model(parser)
    add_profile(parser)
    add_inputs(parser)


def _with_progress_bar(nodes: Sequence[int]) -> Iterable[int]:
    from rich.console import Console  # noqa: PLC0415  Importing Rich would slow every command.
    from rich.progress import track  # noqa: PLC0415

    console = Console(stderr=True)
    return track(
        nodes, "Judging nodes", console=console, transient=True, disable=not console.is_terminal
    )


def run(options: Namespace) -> int:
    sys.path.append("")  # An adapter may lie in the current folder.
    plugin = load_plugin(options.plugin, options.profile)
    model = chosen_model(options)
    inputs = chosen_inputs(model, options)
    if options.model.suffix.lower() == ".onnx":
        print("The conversion from ONNX is OpenVINO's, and is not checked.")
    with naming(options.model):
        report = validate_model(
            model,
            plugin,
            inputs,
            profile=options.profile,
            seed=options.seed,
            progress=_with_progress_bar,
        )
    print(report)
    return status.of(failed=bool(report.failures), passed=report.passed)
