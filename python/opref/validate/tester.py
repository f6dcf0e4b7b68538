"""Runs cases on a plugin, with as few compilations as it can."""

import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from opref import _core
from opref.arrays import Array, element_type_of
from opref.cases.case import Case
from opref.cases.packing import can_be_packed, packed, packs
from opref.plugins.isolated import IsolatedPlugin
from opref.plugins.protocol import Crash, Plugin, Runner, Timeout, checked_outputs
from opref.profile import Profile
from opref.validate.symptoms import DEATH, Symptom
from opref.validate.trial import Trial, judge_runs, raised, trial_of, unlisted_type

LATE_CRASH = Symptom("crash", "the process dies after earlier cases, but not on any one alone")
RAISED = {"unsupported", "crash", "timeout"}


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
        """The same for many, in order. Those whose data is constant share compilations."""
        listed = list(cases)
        trials = {case: self.test(case) for case in listed if not can_be_packed(case)}
        troubled = {
            case.family: trial.result.outcome
            for case, trial in trials.items()
            if not case.label.mode and trial.result.outcome in RAISED
        }
        packable = [case for case in listed if case not in trials]
        for pack in packs(case for case in packable if case.family not in troubled):
            trials |= {trial.case: trial for trial in self._test_pack(pack)}
        for family, alike in itertools.groupby(packable, lambda case: case.family):
            if family in troubled:
                is_refused = troubled[family] == "unsupported"
                trials |= {x.case: x for x in self._test_pack(list(alike), is_refused)}
        return (trials[case] for case in listed)

    def _test_pack(self, cases: list[Case], is_refused: bool = False) -> list[Trial]:
        """If that raises, each half is tried; but not for an op that is refused on any data."""
        if len(cases) == 1:
            return [self.test(cases[0])]
        whole, runner = packed(cases), None
        self._compiled = None
        try:
            runner = self._compile(whole)
            outputs = iter(_run(runner, whole, 0))
        except Timeout:
            return list(map(self.test, cases))
        except Exception as error:
            if is_refused and runner is None and not isinstance(error, Crash):
                return [raised(case, error, None, self.profile) for case in cases]
            half = len(cases) // 2
            trials = self._test_pack(cases[:half]) + self._test_pack(cases[half:])
            if isinstance(error, Crash) and all(x.result.outcome != "crash" for x in trials):
                trials[0] = _late_crash(raised(cases[0], error, None, self.profile))
            return trials
        answers = [[list(itertools.islice(outputs, len(case.outputs)))] for case in cases]
        return [
            self._judge(x, runner, own.__getitem__) for x, own in zip(cases, answers, strict=True)
        ]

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
        if trial.result.outcome in RAISED:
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
