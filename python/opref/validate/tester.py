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
from opref.plugins.protocol import Crash, Plugin, Runner, Timeout, checked_outputs, described
from opref.profile import Profile
from opref.validate.symptoms import DEATH, RAISES, Symptom
from opref.validate.trial import Trial, judge_runs, raised, trial_of, unlisted, worst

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
        if refusal := unlisted(case, self.profile):
            return refusal
        model_key = _digest(case.model().graph.serialize())
        key = _digest([model_key, *_data_of(case)])
        if known := self._trials.get(key):
            result = replace(known.result, subject=case.name, op=case.op)
            return replace(known, case=case, result=result, is_remembered=True)
        self._trials[key] = self._confirmed(case, model_key)
        return self._trials[key]

    def test_all(self, cases: Iterable[Case]) -> list[Trial]:
        """The same for many, in order. Those whose data is constant share compilations."""
        listed = list(cases)
        packable = [x for x in listed if can_be_packed(x) and not unlisted(x, self.profile)]
        trials = {case: self.test(case) for case in listed if case not in packable}
        troubled = {
            case.family: trial.result.outcome
            for case, trial in trials.items()
            if not case.label.mode and trial.result.outcome in RAISED
        }
        for pack in packs(case for case in packable if case.family not in troubled):
            trials |= zip(pack, self._test_pack(pack), strict=True)
        doubtful = (case for case in packable if case.family in troubled)
        for (family, _), alike in itertools.groupby(doubtful, lambda x: (x.family, x.label.mode)):
            pack = list(alike)
            test = self._test_refused if troubled[family] == "unsupported" else self._test_pack
            trials |= zip(pack, test(pack), strict=True)
        return [trials[case] for case in listed]

    def _test_refused(self, cases: list[Case]) -> list[Trial]:
        """Flavours of a layout that is refused at run time. If the first is too, all are."""
        first = self.test(cases[0])
        if first.result.outcome != "unsupported":
            return [first, *self._test_pack(cases[1:])]
        return [trial_of(case, "unsupported", first.result.explanation) for case in cases]

    def _test_pack(self, cases: list[Case]) -> list[Trial]:
        if len(cases) < 2:
            return list(map(self.test, cases))
        whole = packed(cases)
        self._compiled = None
        try:
            runner = self.plugin.compile(whole.model())
        except Exception as error:
            return self._test_apart(cases, raised(whole, error, None))
        try:
            outputs = iter(_run(runner, whole, 0))
        except Exception as error:
            return self._test_apart(cases, raised(whole, error, 0))
        answers = [[list(itertools.islice(outputs, len(case.outputs)))] for case in cases]
        return [
            self._judge(x, runner, own.__getitem__) for x, own in zip(cases, answers, strict=True)
        ]

    def _test_apart(self, cases: list[Case], together: Trial) -> list[Trial]:
        """Cases whose pack gave no outputs. If none is to blame, the first answers for the pack."""
        if together.result.outcome == "timeout":
            # Halving would wait each time, and only a pair shows that size was not the cause.
            trials, suspect = list(map(self.test, cases)), packed(cases[:2])
        else:
            half = len(cases) // 2
            trials, suspect = (
                self._test_pack(cases[:half]) + self._test_pack(cases[half:]),
                together.case,
            )
        if together.symptom is None or any(_explains(x, together) for x in trials):
            return trials
        again = self.test(suspect)
        if again.symptom == together.symptom:
            explanation = f"beside other cases in one model: {again.result.explanation}"
            again = replace(again, result=replace(again.result, explanation=explanation))
            trials[0] = worst([trials[0], again])
        elif together.symptom.kind == DEATH:
            trials[0] = _late_crash(replace(together, case=cases[0]))
        return trials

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
        varies = case.dynamic_axes or len(case.runs) > 1
        if self._compiled is None or self._compiled[0] != model_key or varies:
            self._compiled = None
            try:
                self._compiled = model_key, self.plugin.compile(case.model())
            except (Crash, Timeout) as error:
                return raised(case, error, None)
            except Exception as error:
                self._compiled = model_key, error
        runner = self._compiled[1]
        if isinstance(runner, Exception):
            return raised(case, runner, None)
        trial = self._judge(case, runner, partial(_run, runner, case))
        if trial.result.outcome in RAISED:
            self._compiled = None
        return trial

    def _judge(self, case: Case, runner: Runner, answer: Callable[[int], list[Array]]) -> Trial:
        said = described(runner)
        trial = judge_runs(case, self.profile.with_storage(said.profile), answer)
        result = replace(trial.result, kernels=said.kernels)
        return replace(trial, result=result, settings=said.settings, storage=said.profile)


def _run(runner: Runner, case: Case, run: int) -> list[Array]:
    # The plugin gets copies: one that wrote to its inputs would move the goalposts.
    return checked_outputs(case.model(), runner([x.copy() for x in case.runs[run].values()]))


def _explains(alone: Trial, together: Trial) -> bool:
    """Whether a case could have kept its pack from giving outputs."""
    if alone.result.outcome == "unsupported":
        return together.symptom is not None and together.symptom.kind.startswith(RAISES)
    return alone.symptom is not None and alone.outputs is None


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
