"""Prints the share of planted faults that the suite catches, beside a fixed tolerance's."""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from bench.faults.hunts import ATOL, FAULTS, GOAL, PLAIN_TYPES, RTOL, Hunt
from bench.faults.op_sets import named
from opref.cases.generator import generate_cases
from opref.cli.common import print_columns


class Score(NamedTuple):
    """Which tests catch one fault in one op."""

    kind: str
    suite: bool
    tolerance: bool
    tolerance_in_all_types: bool


def row(title: str, scores: Sequence[Score]) -> list[str]:
    _, *columns = zip(*scores, strict=True)
    return [title, str(len(scores)), *(f"{sum(x)} ({sum(x) / len(x):.1%})" for x in columns)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.faults", description=__doc__)
    parser.add_argument("ops", nargs="*", help="plant faults in these ops only")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    scores, misses, false_alarms = [], [], []
    for op in named(*arguments.ops):
        hunt = Hunt(op, generate_cases([op], seed=arguments.seed))
        false_alarms += hunt.false_alarms()
        for fault in hunt.faults:
            is_caught = hunt.first_fail(fault) is not None
            plain = hunt.tolerance_catches(fault, PLAIN_TYPES)
            in_all_types = plain or hunt.tolerance_catches(fault, "any")
            scores.append(Score(fault.kind, is_caught, plain, in_all_types))
            if not is_caught:
                outcomes = ", ".join(f"{n} {x}" for x, n in hunt.outcomes(fault).most_common())
                misses.append([op, f"{fault.kind}: {fault.variant}", outcomes])
    if not scores:
        parser.error("no fault applies to these ops")

    by_kind = {x.kind: [score for score in scores if score.kind == x.kind] for x in FAULTS}
    header = ["FAULT", "PLANTED", "SUITE", "TOLERANCE", "IN ALL TYPES"]
    print_columns([header, *(row(*x) for x in by_kind.items() if x[1]), row("total", scores)])
    print(
        f"\nTOLERANCE is rtol {RTOL:g} with atol {ATOL:g}, and equality for integers, on all of the"
        "\nsuite's layouts and dynamic shapes, with standard normal f32, integers from -9 to 9 and"
        "\nbooleans. IN ALL TYPES adds the other types, such as f16 and bf16.\n"
    )
    if misses:
        print_columns([["MISSED IN", "FAULT", "OUTCOMES"], *misses])
    for result in false_alarms:
        print(f"With no fault: {result}")
    return int(bool(false_alarms) or len(misses) > (1 - GOAL) * len(scores))


if __name__ == "__main__":
    sys.exit(main())
