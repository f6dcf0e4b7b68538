"""Several cases side by side in one model, since a compilation can cost far more than a run."""

from collections.abc import Sequence
from dataclasses import replace

from opref.cases.case import Arrays, Case, Step


def packed(cases: Sequence[Case]) -> Case:
    """One case whose inputs and outputs are those of the cases' first runs, one after the other."""
    steps: list[Step] = []
    outputs: list[int] = []
    constants: Arrays = {}
    inputs: Arrays = {}
    for i, case in enumerate(cases):

        def own(number: int, i: int = i) -> int:
            return number * len(cases) + i

        steps += [
            Step(x.op, tuple(map(own, x.inputs)), tuple(map(own, x.outputs))) for x in case.steps
        ]
        outputs += map(own, case.outputs)
        constants |= {own(x): array for x, array in case.constants.items()}
        inputs |= {own(x): array for x, array in case.runs[0].items()}
    return replace(
        cases[0], steps=tuple(steps), outputs=tuple(outputs), constants=constants, runs=(inputs,)
    )
