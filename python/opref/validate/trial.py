"""Putting a plugin's answers to one case before the judge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from opref import _core
from opref._core import Error, Verdict
from opref.arrays import REAL_TYPES, Array, element_type_of
from opref.cases.case import Case
from opref.plugins.protocol import Crash, PluginLost, Timeout, WrongOutputs, one_line
from opref.profile import Profile
from opref.validate.result import BEST_FIRST, FAULTY, Result
from opref.validate.symptoms import DEATH, RAISES, WRONG_SHAPE, Symptom, gist, symptom_of

SPECIAL_VALUES = {"nan": "NaN", "inf": "an infinity"}
EXACT_CLASSES = {"movement", "selection"}


@dataclass(frozen=True)
class Trial:
    """A case, and what the plugin made of it."""

    case: Case
    result: Result
    symptom: Symptom | None = None
    """None unless the outcome is faulty."""
    run: int = 0
    """The run that the outcome comes from."""
    outputs: list[Array] | None = None
    earlier_outputs: Sequence[list[Array]] = ()
    """Those of the runs before it."""
    position: Sequence[int] = ()
    """Of the worst element."""
    lost: str = ""
    """What the worst element should have been, if that is "NaN" or "an infinity"."""
    is_exact: bool = False
    """Whether the judge allows no other outputs than the reference's."""
    settings: str = ""
    storage: str | None = None
    """These two are as the plugin gave them."""
    is_remembered: bool = False
    """Whether it repeats an earlier trial, for which the plugin was not run again."""

    @property
    def is_statistical(self) -> bool:
        """Whether the errors were judged together, rather than each by its bound."""
        return self.result.screen is not None or (self.result.aggregate or 0) > 1


def trial_of(case: Case, outcome: str, explanation: str, kind: str = "", **more: Any) -> Trial:
    """A trial with that outcome. `more` holds other fields of its result."""
    element_type = case.label.element_type
    more.setdefault("counts", not case.violates)
    result = Result(case.name, case.op, element_type, outcome, explanation, **more)
    return Trial(case, result, Symptom(outcome, kind) if outcome in FAULTY else None)


def unlisted(case: Case, profile: Profile) -> Trial | None:
    """The outcome of a case whose inputs or outputs have a type that the profile leaves out."""
    lacking = profile.lacks(case.element_types)
    return (
        trial_of(case, "unsupported", f"the profile does not list {min(lacking)}")
        if lacking
        else None
    )


def judge_runs(case: Case, profile: Profile, answer: Callable[[int], list[Array]]) -> Trial:
    """The worst of the case's runs. `answer` gives the plugin's outputs for a run, or raises."""
    trials: list[Trial] = []
    answers: list[list[Array]] = []
    for run in range(len(case.runs)):
        try:
            outputs = answer(run)
        except Exception as error:
            trials.append(replace(raised(case, error, run), run=run))
            break
        answers.append(outputs)
        trials.append(
            _accepted(case, outputs) if case.violates else _judged(case, run, outputs, profile)
        )
    trial = worst(trials)
    return replace(trial, earlier_outputs=answers[: trial.run]) if trial.symptom else trial


def worst(trials: Sequence[Trial]) -> Trial:
    """The first of those with the worst outcome."""
    return max(trials, key=_badness)


def _badness(trial: Trial) -> tuple[int, float]:
    result = trial.result
    return BEST_FIRST.index(result.outcome), 0 if trial.symptom else result.budget or 0


def raised(case: Case, error: Exception, run: int | None) -> Trial:
    """What an exception means that came from one run or, without a run, from compiling."""
    if isinstance(error, PluginLost):
        raise error
    message = one_line(error).removeprefix("NotImplementedError: ")
    if isinstance(error, Timeout):
        return trial_of(case, "timeout", message)
    if isinstance(error, Crash):
        return trial_of(case, "crash", message, DEATH)
    if isinstance(error, WrongOutputs):
        return (
            _accepted(case, None) if case.violates else trial_of(case, "fail", message, WRONG_SHAPE)
        )
    if case.violates:
        return trial_of(case, "pass", f"rejected: {message}")
    if run is None or isinstance(error, NotImplementedError) or _may_refuse(case, run):
        return trial_of(case, "unsupported", message)
    return trial_of(
        case, "crash", f"it compiled, and then raised: {message}", RAISES + gist(message, case.op)
    )


def _may_refuse(case: Case, run: int) -> bool:
    """Whether the run holds an unspecified edge, such as an index outside its axis."""
    inputs = list(case.runs[run].values())
    try:
        outputs = case.model().evaluate(inputs)
    except Error:
        return True
    return _check(case, inputs, outputs, Profile()).unspecified > 0


def _accepted(case: Case, outputs: list[Array] | None) -> Trial:
    try:
        case.evaluate()
        cause = f"{case.op} violates {case.violates}"
    except Error as error:
        cause = str(error)
    trial = trial_of(
        case, "fail", f"the plugin ran it, although {cause}", "an invalid model is run"
    )
    return replace(trial, outputs=outputs)


def _check(case: Case, inputs: list[Array], outputs: list[Array], profile: Profile) -> Verdict:
    return _core.check(case.model().graph, inputs, outputs, profile.to_core(), case.is_random)


def _judged(case: Case, run: int, outputs: list[Array], profile: Profile) -> Trial:
    inputs = list(case.runs[run].values())
    verdict = _check(case, inputs, outputs, profile)
    prefix = f"run {run + 1} of {len(case.runs)}: " if len(case.runs) > 1 else ""
    trial = trial_of(
        case,
        verdict.outcome,
        prefix + str(verdict).partition(": ")[2],
        profile=profile.name,
        counts=verdict.outcome != "pass" or verdict.compared > 0 or verdict.unspecified == 0,
        budget=verdict.budget,
        aggregate=verdict.aggregate,
        screen=verdict.screen,
        histogram=verdict.histogram if any(verdict.histogram) else (),
    )
    if trial.symptom is None:
        return trial
    types = set(map(element_type_of, [*inputs, *outputs, *case.constants.values()]))
    symptom = symptom_of(verdict, types, profile, lambda x: _check(case, inputs, outputs, x))
    position = verdict.worst.position.strip("[]") if verdict.worst else ""
    coordinates = [int(x) for x in position.split(",") if x]
    has_no_slack = all(_core.find_op(x.op.name).accuracy in EXACT_CLASSES for x in case.steps)
    is_exact = (has_no_slack and profile.storage == "f32") or types.isdisjoint(REAL_TYPES)
    return replace(
        trial,
        symptom=symptom,
        run=run,
        outputs=outputs,
        position=coordinates,
        lost=SPECIAL_VALUES.get(verdict.worst.expected.lstrip("-"), "") if verdict.worst else "",
        is_exact=is_exact
        and verdict.outcome == "fail"
        and not verdict.unspecified + verdict.differing,
    )
