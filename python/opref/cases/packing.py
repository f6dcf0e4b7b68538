"""Several cases side by side in one model, since a compilation can cost far more than a run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from opref.cases.case import Arrays, Case, Step

MOST_CASES = 24
MOST_ELEMENTS = 10_000
"""Of one case."""


def can_be_packed(case: Case) -> bool:
    """Whether the case is small, and another mode of it has its op alone in a model."""
    return case.label.mode in {"weights", "constant"} and case.size <= MOST_ELEMENTS


def packs(cases: Iterable[Case]) -> Iterator[list[Case]]:
    """Cases of one type in groups: a plugin may choose a precision by the types in a model."""
    by_type: dict[str, list[Case]] = {}
    for case in cases:
        by_type.setdefault(case.label.element_type, []).append(case)
    for alike in by_type.values():
        yield from (alike[i : i + MOST_CASES] for i in range(0, len(alike), MOST_CASES))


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
