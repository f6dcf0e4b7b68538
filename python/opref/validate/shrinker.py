"""Finds what a failure depends on, and the smallest case that still shows it."""

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from opref._core import Error
from opref.cases.case import Case
from opref.validate import edits
from opref.validate.cuts import Cutter
from opref.validate.privacy import anonymised, has_weights_in_bodies
from opref.validate.tester import Tester
from opref.validate.traits import REMOVALS, value_traits
from opref.validate.trial import Trial

SMALL_ELEMENTS = 10_000
MOST_ATTEMPTS = 400
MOST_SECONDS = 20.0
"""For all but the cuts, whose number grows only with the logarithm of the graph's size."""


class Shrinker:
    """Holds a failing trial, and replaces it by plainer ones that have the same symptom."""

    def __init__(self, tester: Tester, trial: Trial) -> None:
        self.tester = tester
        self.trial = trial
        if trial.run < len(trial.case.runs) - 1:
            self.trial = replace(
                trial, case=replace(trial.case, runs=trial.case.runs[: trial.run + 1])
            )
        self._attempts = 0
        self._deadline = time.monotonic() + MOST_SECONDS
        self._limits: tuple[int, set[str]] | None = None

    @property
    def case(self) -> Case:
        """The plainest case so far."""
        return self.trial.case

    def cut(self) -> None:
        """Drops ops while the failure stays."""
        while any(self._adopts(x, guarded=False) for x in Cutter(self.case).smaller()):
            pass
        self._deadline = time.monotonic() + MOST_SECONDS

    def remove_traits(self, names: Collection[str] = REMOVALS) -> tuple[str, ...]:
        """Removes each trait that the failure does not need, and gives those that it does."""
        needed = []
        for name in (x for x in REMOVALS if x in names):
            plainer = REMOVALS[name](self.case)
            if plainer and not (
                self._stays_small(plainer) and self._adopts(plainer, guarded=False)
            ):
                needed.append(name)
        return tuple(needed)

    def anonymise(self, private: set[int], seed: int) -> bool:
        """Replaces all those tensors by random ones or, failing that, as many as it can."""
        for numbers in (private, *({x} for x in private if len(private) > 1)):
            random = anonymised(self.case, numbers, seed)
            is_random = self.case.is_random or (numbers == private and bool(private))
            candidate = replace(random, is_random=is_random)
            if self._adopts(candidate, guarded=False) and numbers == private:
                return not has_weights_in_bodies(self.case)
        return False

    def shrink(self) -> None:
        """Edits runs, shapes, attributes and values until no edit keeps the failure."""
        self._deadline = time.monotonic() + MOST_SECONDS
        passes: list[Callable[[Case], Iterable[Case]]] = [
            edits.fewer_runs,
            lambda case: edits.smaller_shapes(case, self.trial.position),
            edits.plainer_attributes,
        ]
        while any(self._improves(edit) for edit in passes) or self._improves_values():
            pass

    def _improves(self, edit: Callable[[Case], Iterable[Case]]) -> bool:
        for candidate in edit(self.case):
            if self._is_spent():
                return False
            if not _has_same_layout(candidate, self.case) and self._adopts(candidate):
                return True
        return False

    def _improves_values(self) -> bool:
        """Only where bounds decide: on regular data, honest rounding errors add up too."""
        improved = False
        while not self.trial.is_statistical and not self._is_spent():
            candidates = (replace(x, is_random=False) for x in edits.plainer_values(self.case))
            if not any(not self._is_spent() and self._adopts(x) for x in candidates):
                break
            improved = True
        return improved

    def _is_spent(self) -> bool:
        return self._attempts >= MOST_ATTEMPTS or time.monotonic() > self._deadline

    def _adopts(self, candidate: Case, guarded: bool = True) -> bool:
        """Takes the candidate if it fails alike. The guard keeps it from meeting another fault."""
        try:
            if guarded and not self._stays_within_limits(candidate):
                return False
            if not candidate.outputs:
                return False
            trial = self.tester.test(candidate)
        except Error:
            return False
        self._attempts += not trial.is_remembered
        if trial.symptom != self.trial.symptom or trial.run != len(candidate.runs) - 1:
            return False
        if guarded and trial.is_statistical and not self.trial.is_statistical:
            return False
        self.trial, self._limits = trial, None
        return True

    def _stays_small(self, candidate: Case) -> bool:
        """Other values can mean a far larger result, as for a Range."""
        try:
            candidate.evaluate(most_elements=max(SMALL_ELEMENTS, self._current_limits()[0]))
        except Error:
            return False
        return True

    def _current_limits(self) -> tuple[int, set[str]]:
        self._limits = self._limits or _limits_of(self.case, None)
        return self._limits

    def _stays_within_limits(self, candidate: Case) -> bool:
        """No tensor may outgrow the largest, hold a new kind of value, or newly be empty."""
        largest, kinds = self._current_limits()
        return _limits_of(candidate, largest)[1] <= kinds


def _limits_of(case: Case, most_elements: int | None) -> tuple[int, set[str]]:
    arrays = [
        x for run in range(len(case.runs)) for x in case.evaluate(run, most_elements).values()
    ]
    empty = {"empty"} if any(x.size == 0 for x in arrays) else set()
    return max(x.size for x in arrays), value_traits(arrays) | empty


def _has_same_layout(a: Case, b: Case) -> bool:
    def shapes(case: Case) -> list[tuple[int, ...]]:
        return [x.shape for arrays in [case.constants, *case.runs] for x in arrays.values()]

    return a.steps == b.steps and shapes(a) == shapes(b)
