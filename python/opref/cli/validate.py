"""Validate a plugin: on the generated suite, on a stored suite, or on a model.

Failures are grouped by cause, and each cause is shrunk to its smallest case.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack
from functools import partial
from typing import Any

from opref._core import Error
from opref.cli import common
from opref.extras import import_extra
from opref.profile import load_profile

ONNX_NOTE = "The conversion from ONNX is OpenVINO's, and is not checked."


def _property(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name, value


def add_arguments(parser: ArgumentParser) -> None:
    plugin = parser.add_argument_group("the plugin")
    plugin.add_argument(
        "--plugin",
        required=True,
        help="openvino:DEVICE, pytorch:DEVICE, command:PROGRAM, module:attribute, "
        "an entry point's name, or opref",
    )
    plugin.add_argument(
        "--property",
        type=_property,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a property of the device; may be repeated",
    )
    plugin.add_argument(
        "--library", metavar="PATH", help="the plugin library of an OpenVINO device"
    )
    common.add_profile(plugin)
    model = parser.add_argument_group("a model")
    common.add_model(
        model,
        "an IR or ONNX file, or a suite's folder (default: the generated suite)",
        is_required=False,
    )
    common.add_inputs(model)
    common.add_selection(parser.add_argument_group("a suite"))
    running = parser.add_argument_group("running")
    running.add_argument(
        "--jobs",
        type=common.positive(int),
        metavar="N",
        help="how many tasks run at once (default: one for each core, up to 8)",
    )
    running.add_argument(
        "--timeout",
        type=common.positive(float),
        metavar="SECONDS",
        help="for one compilation or run (default: 20, or 600 on a model)",
    )
    running.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    running.add_argument(
        "--no-shrink", action="store_true", help="group failures, but keep them large"
    )
    common.add_reporting(parser.add_argument_group("the verdict"))


def run(options: Namespace) -> int:
    # These take longer to import than most other commands take to run.
    from opref.cli.campaigns import conduct  # noqa: PLC0415
    from opref.plugins import PluginSpec  # noqa: PLC0415
    from opref.validate import validate_model, validate_suite  # noqa: PLC0415

    storage = load_profile(options.profile).storage
    spec = PluginSpec(options.plugin, storage, dict(options.property), options.library)
    notes = []
    if options.model is None or options.model.is_dir():
        common.refuse(options, ["shape", "inputs"], "a model")
        validate = partial(validate_suite, spec, common.chosen_cases(options), options.model)
    else:
        common.refuse(options, ["ops", "types", "case", "shard"], "a suite")
        model = common.chosen_model(options)
        inputs = common.chosen_inputs(model, options)
        with common.naming(options.model):
            model.evaluate(inputs)
        validate = partial(validate_model, model, spec, inputs)
        notes = [ONNX_NOTE] if options.model.suffix.lower() == ".onnx" else []
    with ExitStack() as stack:
        running: dict[str, Any] = {"jobs": options.jobs, "timeout": options.timeout}
        if options.scheduler:
            client = stack.enter_context(_connect(options.scheduler))
            # Impure: the same task must run again, rather than be answered from Dask's cache.
            running["executor"] = client.get_executor(pure=False)
            running["jobs"] = options.jobs or max(sum(client.nthreads().values()), 1)
        validate = partial(validate, seed=options.seed, shrink=not options.no_shrink, **running)
        return conduct(options, validate, notes)


def _connect(address: str) -> Any:
    distributed = import_extra("distributed", "dask", "--scheduler")
    try:
        client = distributed.Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise Error(f"cannot reach the scheduler {address}: {error}") from None
    if not client.nthreads():
        client.close()
        raise Error(f"the scheduler {address} has no workers")
    return client
