"""Runs cases on a plugin, with as few compilations as it can."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from opref import _core
from opref.arrays import Array, element_type_of
from opref.cases.case import Case
from opref.cases.packing import packed
from opref.plugins.isolated import IsolatedPlugin
from opref.plugins.protocol import Crash, Plugin, Runner, Timeout, checked_outputs
from opref.profile import Profile
from opref.validate.symptoms import Symptom
from opref.validate.trial import DEATH, Trial, judge_runs, raised, trial_of, unlisted_type

LATE_CRASH = Symptom("crash", "the process dies after earlier cases, but not on any one alone")
MOST_PACKED_ELEMENTS = 20_000


class Tester:
    """One plugin under one profile. It remembers each trial, so repeating one costs nothing."""

    __test__ = False

    def __init__(self, plugin: Plugin, profile: Profile) -> None:
        self.plugin = plugin
        self.profile = profile
        self._trials: dict[bytes, Trial] = {}
        self._compiled: tuple[bytes, Runner | Exception] | None = None

    def forget(self) -> None:
        """Drops what it remembers and, if the plugin is isolated, the plugin's process."""
        self._trials.clear()
        self._compiled = None
        if isinstance(self.plugin, IsolatedPlugin):
            self.plugin.restart()

    def test(self, case: Case) -> Trial:
        """Runs and judges one case."""
        model_key = _digest(case.model().graph.serialize())
        key = _digest([model_key, *_data_of(case)])
        if known := self._trials.get(key):
            result = replace(known.result, subject=case.name, op=case.op)
            return replace(known, case=case, result=result, is_remembered=True)
        self._trials[key] = self._confirmed(case, model_key)
        return self._trials[key]

    def test_all(self, cases: Iterable[Case]) -> Iterator[Trial]:
        """The same for many. Neighbours that differ only in constants share one compilation."""
        for _, group in itertools.groupby(cases, lambda case: case.name.rpartition("/")[0]):
            alike = list(group)
            yield from (
                self._test_packed(alike) if _is_worth_packing(alike) else map(self.test, alike)
            )

    def _test_packed(self, cases: list[Case]) -> Iterator[Trial]:
        whole = packed(cases)
        self._compiled = None
        try:
            runner = self._compile(whole)
            outputs = _run(runner, whole, 0)
        except Exception as error:
            trials = [self.test(case) for case in cases]
            if isinstance(error, Crash) and all(x.result.outcome != "crash" for x in trials):
                trials[0] = _late_crash(raised(cases[0], error, None, self.profile))
            yield from trials
            return
        count = len(cases[0].outputs)
        for i, case in enumerate(cases):
            own = outputs[i * count : (i + 1) * count]
            yield self._judge(case, runner, lambda _: own)  # noqa: B023  It is called at once.

    def _confirmed(self, case: Case, model_key: bytes) -> Trial:
        """A process can die of damage that an earlier case did, so a new one gets a second try."""
        was_used = isinstance(self.plugin, IsolatedPlugin) and not self.plugin.is_fresh
        trial = self._attempt(case, model_key)
        if was_used and trial.symptom and trial.symptom.kind == DEATH:
            again = self._attempt(case, model_key)
            return again if again.result.outcome == "crash" else _late_crash(trial)
        return trial

    def _attempt(self, case: Case, model_key: bytes) -> Trial:
        # Where sizes vary, each case must meet a model that has run nothing yet.
        if self._compiled is None or self._compiled[0] != model_key or case.dynamic_axes:
            self._compiled = None
            try:
                self._compiled = model_key, self._compile(case)
            except (Crash, Timeout) as error:
                return raised(case, error, None, self.profile)
            except Exception as error:
                self._compiled = model_key, error
        runner = self._compiled[1]
        if isinstance(runner, Exception):
            return raised(case, runner, None, self.profile)
        trial = self._judge(case, runner, partial(_run, runner, case))
        if trial.result.outcome in {"crash", "timeout", "unsupported"}:
            self._compiled = None
        return trial

    def _compile(self, case: Case) -> Runner:
        if refusal := unlisted_type(case, self.profile):
            raise refusal
        return self.plugin.compile(case.model())

    def _judge(self, case: Case, runner: Runner, answer: Callable[[int], list[Array]]) -> Trial:
        storage = getattr(runner, "profile", None)
        trial = judge_runs(case, self.profile.with_storage(storage), answer)
        result = replace(trial.result, kernels=tuple(getattr(runner, "kernels", ())))
        return replace(
            trial, result=result, settings=getattr(runner, "settings", ""), storage=storage
        )


def _run(runner: Runner, case: Case, run: int) -> list[Array]:
    # The plugin gets copies: one that wrote to its inputs would move the goalposts.
    return checked_outputs(case.model(), runner([x.copy() for x in case.runs[run].values()]))


def _late_crash(trial: Trial) -> Trial:
    explanation = f"{trial.result.explanation}; a new process ran this case alone without a crash"
    return replace(trial_of(trial.case, "crash", explanation), symptom=LATE_CRASH)


def _is_worth_packing(cases: Sequence[Case]) -> bool:
    first, last = cases[0], cases[-1]
    return (
        first.size * len(cases) <= MOST_PACKED_ELEMENTS
        and all(len(x.runs) == 1 and not x.violates and not x.dynamic_axes for x in cases)
        and all((x.op, len(x.outputs)) == (first.op, len(first.outputs)) for x in cases)
        and list(map(_core.to_bytes, first.constants.values()))
        != list(map(_core.to_bytes, last.constants.values()))
    )


def _data_of(case: Case) -> Iterator[bytes]:
    yield f"{case.is_random} {case.violates}".encode()
    for run in case.runs:
        for array in run.values():
            yield f"{element_type_of(array)}{array.shape}".encode()
            yield _core.to_bytes(array)


def _digest(parts: Iterable[bytes]) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.digest()
