"""Gathers failures into findings, one for each cause."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from opref import _core
from opref.validate.causes import Cause, Evidence
from opref.validate.grouping import group
from opref.validate.result import BEST_FIRST, Result
from opref.validate.symptoms import RAISES
from opref.validate.traits import ELEMENT_TYPE

COMMON_TYPES = {"f32", "f16", "bf16", "i64", "i32", "i8", "u8"}
MOST_LISTED = 4


@dataclass(frozen=True)
class Finding:
    """Failures that have one cause."""

    number: int
    outcome: str
    title: str
    results: Sequence[Result]
    examples: Sequence[Evidence]
    """The smallest case for each op, best first."""

    @property
    def declaration(self) -> str:
        """What a profile could say to allow it, if anything."""
        symptoms = (x.trial.symptom for x in self.examples if x.trial.symptom)
        return "; ".join(sorted({line for x in symptoms for line in x.declarations}))

    @property
    def is_expected(self) -> bool:
        """Whether all its cases are listed as expected failures."""
        return all(result.is_expected for result in self.results)

    @property
    def certainty(self) -> str:
        """How sure it is, in a sentence."""
        example = self.examples[0]
        if example.recurs is False:
            return "Intermittent: it did not recur when the case ran alone."
        if self.outcome == "differs":
            ground = "A convention: OpenVINO's specification is silent here"
        elif self.outcome == "timeout":
            ground = "Depends on the time limit"
        elif example.trial.is_statistical:
            ground = "Statistical: together, the errors are more than rounding explains"
        elif self.outcome == "fail" and not example.trial.case.violates:
            ground = "Certain: no correct plugin with this profile gives this result"
        else:
            ground = "Certain"
        return f"{ground}. It recurred when run afresh." if example.recurs else f"{ground}."


def gather(
    failures: Iterable[tuple[Result, Cause]], evidence: Mapping[Cause, Evidence]
) -> list[Finding]:
    """The findings, whose results carry their numbers.

    The largest come first; but those in rare types, exceptions, intermittent ones and mere
    departures from a convention come later.
    """
    members: dict[Cause, list[Result]] = defaultdict(list)
    for result, cause in failures:
        members[cause].append(result)
    types = {cause: {x.element_type for x in results} for cause, results in members.items()}

    def rank(item: tuple[Cause, list[Cause]]) -> tuple[object, ...]:
        key, causes = item
        return (
            all(cause.symptom.outcome == "differs" for cause in causes),
            all(evidence[cause].recurs is False for cause in causes),
            all(COMMON_TYPES.isdisjoint(types[cause]) for cause in causes)
            or key.symptom.kind.startswith(RAISES),
            -sum(len(members[cause]) for cause in causes),
            repr(key),
        )

    findings = []
    for number, (key, causes) in enumerate(sorted(group(evidence, types).items(), key=rank), 1):
        examples = _best_for_each_op([evidence[cause] for cause in causes])
        results = [replace(x, finding=number) for cause in causes for x in members[cause]]
        title = _title(
            key, [x.cause.ops for x in examples], set().union(*(types[x] for x in causes))
        )
        findings.append(
            Finding(number, examples[0].cause.symptom.outcome, title, results, examples)
        )
    return findings


def _badness(cause: Cause) -> int:
    return BEST_FIRST.index(cause.symptom.outcome)


def _best_for_each_op(evidence: list[Evidence]) -> list[Evidence]:
    def rank(item: Evidence) -> tuple[int, bool, int, int, str]:
        case = item.trial.case
        return -_badness(item.cause), not item.recurs, len(case.steps) or 2, case.size, case.name

    best: dict[tuple[str, ...], Evidence] = {}
    for item in sorted(evidence, key=rank):
        best.setdefault(item.cause.ops, item)
    return list(best.values())


def _title(cause: Cause, ops: list[tuple[str, ...]], types: set[str]) -> str:
    symptom = cause.symptom
    names = _listed(sorted({" then ".join(x) for x in ops}))
    if symptom.kind.startswith(RAISES):
        return f"{names}: an exception after compiling"
    if symptom.is_general or not names:
        return f"{names}: {symptom.kind}" if names else symptom.kind
    verbs = {"fail": "wrong values", "differs": "other values", "timeout": "no answer"}
    what = symptom.kind or verbs[symptom.outcome]
    in_order = [x for x in _core.type_set("any") if x in types]
    needs = [_listed(in_order) if x == ELEMENT_TYPE else x for x in cause.traits]
    needs += [cause.layout] if cause.layout else []
    return f"{names}: {what}" + (f", given {' and '.join(needs)}" if needs else "")


def _listed(items: Sequence[str]) -> str:
    if len(items) <= MOST_LISTED:
        return ", ".join(items)
    return f"{', '.join(items[: MOST_LISTED - 1])} and {len(items) - MOST_LISTED + 1} more"
