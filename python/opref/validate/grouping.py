"""Decides which causes are one, once their evidence has been shrunk."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TypeAlias

from opref import _core
from opref.validate.causes import SELF_EXPLAINING_TRAITS, Cause, Evidence
from opref.validate.symptoms import RAISES
from opref.validate.traits import ELEMENT_TYPE

Groups: TypeAlias = dict[Cause, list[Cause]]
"""For each shared cause, the causes that it stands for."""

LEAST_OPS_FOR_A_TYPE = 3
"""If this many ops fail alike in just the same types, the types are the cause."""


def group(evidence: Mapping[Cause, Evidence], types: Mapping[Cause, set[str]]) -> Groups:
    """`types` gives the element types of each cause's failures."""
    groups: Groups = defaultdict(list)
    for cause in sorted(evidence, key=repr):
        groups[_refined(evidence[cause])].append(cause)

    def types_of(key: Cause) -> frozenset[str]:
        return frozenset().union(*(types[cause] for cause in groups[key]))

    for key in sorted(groups, key=lambda key: -len(key.traits)):
        for other in (x for x in list(groups) if _is_special_case(key, x)):
            if ELEMENT_TYPE not in other.traits or types_of(key) <= types_of(other):
                groups[other] += groups.pop(key)
                break

    by_types: dict[Hashable, list[Cause]] = defaultdict(list)
    for key in (x for x in groups if ELEMENT_TYPE in x.traits):
        by_types[key.symptom, key.traits, types_of(key)].append(key)
    for first, *others in by_types.values():
        if 1 + len(others) >= LEAST_OPS_FOR_A_TYPE:
            groups[first] += [cause for key in others for cause in groups.pop(key)]
    return groups


def _is_special_case(cause: Cause, other: Cause) -> bool:
    """Whether the cause is the other one with more traits, where the other's explain it already."""
    return (
        (cause.symptom, cause.ops) == (other.symptom, other.ops)
        and set(cause.traits) > set(other.traits)
        and not SELF_EXPLAINING_TRAITS.isdisjoint(other.traits)
    )


def _refined(evidence: Evidence) -> Cause:
    cause, trial = evidence.cause, evidence.trial
    symptom = cause.symptom
    if symptom.is_general:
        return Cause(replace(symptom, outcome=""), ())
    if symptom.kind.startswith(RAISES):
        return Cause(symptom, ())
    if trial.case.violates:
        return cause
    traits = cause.traits if evidence.traits is None else evidence.traits
    if trial.lost:
        # However the special value came about, it is lost in one place.
        kept = tuple(x for x in traits if x == ELEMENT_TYPE)
        return Cause(replace(symptom, kind=f"{trial.lost} is lost"), cause.ops, kept)
    if not evidence.is_shrunk or SELF_EXPLAINING_TRAITS.intersection(traits):
        return Cause(symptom, cause.ops, traits)
    # The attributes that a shrunk case still has say more than its layout did.
    given = {
        attribute.name
        for step in trial.case.steps
        for attribute in _core.find_op(step.op.name).attributes
        if not attribute.required and _is_set(step.op.attributes[attribute.name], attribute)
    }
    return Cause(symptom, cause.ops, traits, ", ".join(sorted(given)))


def _is_set(value: object, attribute: _core.Attribute) -> bool:
    """IR spells out lists of neutral values: pads and masks of 0, and strides of 1."""
    if isinstance(value, list) and "axes" not in attribute.name:
        return not set(value) <= {1 if attribute.name in {"strides", "dilations"} else 0}
    return bool(value != attribute.default)
