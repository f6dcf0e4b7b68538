"""Judge outputs that a plugin has saved."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from opref.cli import status
from opref.cli.common import add_model, add_profile, chosen_model, naming
from opref.judge import check
from opref.npz import load_arrays


def add_arguments(parser: ArgumentParser) -> None:
    add_model(parser)
    parser.add_argument("--inputs", type=Path, metavar="IN.npz", help="what the plugin was given")
    parser.add_argument(
        "--outputs", type=Path, required=True, metavar="OUT.npz", help="what it returned"
    )
    add_profile(parser)


def run(options: Namespace) -> int:
    model = chosen_model(options)
    inputs = (
        load_arrays(options.inputs, model.inputs, model.graph.find_input) if options.inputs else {}
    )
    outputs = load_arrays(options.outputs, model.outputs, model.graph.find_output)
    with naming(options.model):
        verdict = check(model, inputs, outputs, options.profile)
    print(verdict)
    return status.of(failed=verdict.outcome == "fail", passed=verdict.passed)
