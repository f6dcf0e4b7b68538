"""Judge outputs that a plugin has saved: for one model, or inside a suite's folder."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from opref._core import Error
from opref.cli import common, status
from opref.judge import check
from opref.npz import load_arrays
from opref.profile import load_profile


def add_arguments(parser: ArgumentParser) -> None:
    model = parser.add_argument_group("a model")
    common.add_model(model, "an IR or ONNX file, or a suite's folder")
    model.add_argument("--inputs", type=Path, metavar="IN.npz", help="what the plugin was given")
    model.add_argument("--outputs", type=Path, metavar="OUT.npz", help="what it returned")
    common.add_selection(parser.add_argument_group("a suite"))
    verdict = parser.add_argument_group("the verdict")
    common.add_profile(verdict)
    common.add_reporting(verdict)


def run(options: Namespace) -> int:
    return _check_suite(options) if options.model.is_dir() else _check_model(options)


def _check_suite(options: Namespace) -> int:
    # These take longer to import than a model takes to check.
    from opref.cli.campaigns import conduct  # noqa: PLC0415
    from opref.validate import check_suite  # noqa: PLC0415

    common.refuse(options, ["shape", "inputs", "outputs"], "a model")
    return conduct(options, partial(check_suite, options.model, common.chosen_cases(options)))


def _check_model(options: Namespace) -> int:
    common.refuse(
        options, ["ops", "types", "case", "shard", "report", "expected_failures"], "a suite"
    )
    profile, model = load_profile(options.profile), common.chosen_model(options)
    if options.outputs is None:
        raise Error("checking a model needs --outputs")
    inputs = (
        load_arrays(options.inputs, model.inputs, model.graph.find_input) if options.inputs else {}
    )
    outputs = load_arrays(options.outputs, model.outputs, model.graph.find_output)
    with common.naming(options.model):
        verdict = check(model, inputs, outputs, profile)
    print(verdict)
    failed = verdict.outcome == "fail" or (options.strict and verdict.outcome == "differs")
    return status.of(failed=failed, passed=verdict.passed)
