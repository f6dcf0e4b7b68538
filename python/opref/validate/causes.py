"""Says why a case failed, so that failures with one cause can be told from the rest."""

from dataclasses import dataclass, replace

from opref import _core
from opref.cases.case import Case
from opref.validate.privacy import private_operands
from opref.validate.shrinker import Shrinker
from opref.validate.symptoms import Symptom
from opref.validate.tester import LATE_CRASH, Tester
from opref.validate.traits import ELEMENT_TYPE, EMPTY, VALUE_TRAITS, data_operands, value_traits
from opref.validate.trial import Trial

SELF_EXPLAINING_TRAITS = {EMPTY, ELEMENT_TYPE, *(trait.name for trait in VALUE_TRAITS)}


@dataclass(frozen=True)
class Cause:
    """Failures with an equal cause are shrunk once."""

    symptom: Symptom
    ops: tuple[str, ...]
    """Without their versions."""
    traits: tuple[str, ...] = ()
    """What the failure goes away without."""
    layout: str = ""
    """Where the traits explain too little, each layout may have a cause of its own."""


@dataclass(frozen=True)
class Evidence:
    """A failing trial that stands for its cause."""

    cause: Cause
    trial: Trial
    traits: tuple[str, ...] | None = None
    """Once it is shrunk: those of the cause's traits that it still needs."""
    recurs: bool | None = None
    """Whether it failed again in a fresh start of the plugin; None if that was not tried."""
    has_user_data: bool = False
    """Whether it holds weights of a user's model, or data that ran through it."""

    @property
    def is_shrunk(self) -> bool:
        """Whether the case has been made as small as it could be."""
        return self.traits is not None


def diagnose(trial: Trial, tester: Tester | None) -> Evidence:
    """Takes ops and traits out of a failure. Without a tester, all that it has count as needed."""
    assert trial.symptom is not None
    case, symptom = trial.case, trial.symptom
    if symptom == LATE_CRASH:
        return Evidence(Cause(symptom, ()), trial, recurs=False)
    if case.violates:
        return Evidence(Cause(symptom, families(case), layout=case.violates), trial)
    traits: tuple[str, ...] = ()
    if tester is None:
        tensors = case.tensors(trial.run)
        traits = tuple(sorted(value_traits(tensors[x] for x in data_operands(case))))
    elif symptom.outcome != "timeout":  # Each success would cost a timeout.
        shrinker = Shrinker(tester, trial)
        shrinker.cut()
        traits = () if symptom.is_general else shrinker.remove_traits()
        trial, case = shrinker.trial, shrinker.case
    if symptom.is_general:
        return Evidence(Cause(symptom, families(case)), trial)
    if any(case.tensors()[x].size == 0 for x in data_operands(case)):
        traits = (*traits, EMPTY)
    is_explained = tester is None or SELF_EXPLAINING_TRAITS.intersection(traits)
    layout = "" if is_explained or "+" in case.op else case.label.layout
    return Evidence(Cause(symptom, families(case), traits, layout), trial)


def shrink(evidence: Evidence, tester: Tester, seed: int) -> Evidence:
    """The smallest case found, without a user's data if it fails without, and whether it recurs."""
    cause, trial = evidence.cause, evidence.trial
    tester.forget()
    if cause.symptom == LATE_CRASH or tester.test(trial.case).symptom != trial.symptom:
        return replace(evidence, recurs=False)
    if trial.case.violates:
        return replace(evidence, traits=(), recurs=True)
    shrinker, private = Shrinker(tester, trial), private_operands(trial.case)
    has_user_data = evidence.has_user_data and not shrinker.anonymise(private, seed)
    shrinker.shrink()
    # In a large case, taking a trait out can hide the fault by chance.
    needed = {EMPTY, *shrinker.remove_traits(cause.traits)}
    traits = tuple(x for x in cause.traits if x in needed)
    if traits != cause.traits:
        shrinker.shrink()
    has_user_data = has_user_data and not shrinker.anonymise(private, seed)
    tester.forget()
    last = tester.test(shrinker.case)
    if last.symptom != trial.symptom:
        return replace(evidence, recurs=True)
    return Evidence(cause, last, traits, recurs=True, has_user_data=has_user_data)


def families(case: Case) -> tuple[str, ...]:
    """The case's ops without their versions. A Convert is told apart by what it gives."""
    names = []
    for step in case.steps:
        family, to = step.op.name.rpartition("-")[0], step.op.attributes.get("destination_type")
        names.append(f"{family} to {_type_class(str(to))}" if to else family)
    return tuple(names) or (case.op.rpartition("-")[0],)


def _type_class(element_type: str) -> str:
    return "integer" if element_type in _core.type_set("integer") else element_type
