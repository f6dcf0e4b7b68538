"""Write a test suite: IR, inputs, expected outputs and a manifest."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from opref.cli.common import add_profile, add_seed, add_selection, chosen_cases
from opref.profile import load_profile


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    add_profile(parser)
    add_seed(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="a new or empty folder, or a suite to replace",
    )


def run(options: Namespace) -> int:
    # These are slow to import.
    from opref.cases import write_suite  # noqa: PLC0415
    from opref.cases.generator import batches  # noqa: PLC0415
    from opref.cases.planner import Draw  # noqa: PLC0415

    profile = load_profile(options.profile)
    chosen = batches(chosen_cases(options), Draw(options.seed, profile.storage))
    cases = (case for batch in chosen for case in batch if not profile.lacks(case.element_types))
    count = write_suite(cases, options.output, options.seed)
    print(f"wrote {count} cases to {options.output}")
    return 0
